//! What the blocks of a UDMF map mean.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::draft::Draft;
use super::syntax::{Fault, Item, Parser};
use super::{Format, Gesture, Level, Line, Numbering, Sector, Side, Start, Vertex, Warning};
use crate::{Error, Game, Name, SectorId, SideId, Tag, VertexId};

/// Nothing that matters here depends on letter case, so the text loses it once.
fn decoded(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let mut text = Vec::with_capacity(bytes.len());
    let mut decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    decoder.read_to_end(&mut text).map_err(|error| Error::Damaged(error.to_string()))?;
    text.make_ascii_lowercase();
    Ok(text)
}

/// Whether `bytes` begin as a UDMF map does.
pub(crate) fn is_udmf(bytes: &[u8]) -> bool {
    let text = decoded(bytes).unwrap_or_default();
    matches!(
        Parser::new(&text).item(),
        Ok(Some(
            Item::Assignment(b"namespace", _)
                | Item::Block(b"thing" | b"vertex" | b"linedef" | b"sidedef" | b"sector")
        ))
    )
}

pub(crate) fn read(name: Name, bytes: &[u8]) -> Result<Level, Error> {
    let text = decoded(bytes)?;
    let mut draft = Draft { name, format: Format::Udmf, ..Draft::default() };
    match items(&mut Parser::new(&text), &mut draft) {
        Ok(()) => draft.finish(),
        Err(Fault { at, problem }) => {
            let mut rows = text[..at].split(|&byte| byte == b'\n');
            let (line, column) = (rows.clone().count(), 1 + rows.next_back().map_or(0, <[u8]>::len));
            Err(Error::Udmf { map: draft.name, line, column, problem })
        }
    }
}

fn items(parser: &mut Parser, draft: &mut Draft) -> Result<(), Fault> {
    let mut namespace: &[u8] = b"";
    while let Some(item) = parser.item()? {
        match item {
            Item::Assignment(b"namespace", value) => namespace = value.text,
            Item::Assignment(..) => {}
            Item::Block(b"vertex") => draft.vertices.push(vertex(parser)?),
            Item::Block(b"linedef") => draft.lines.push(line(parser)?),
            Item::Block(b"sidedef") => draft.sides.push(side(parser)?),
            Item::Block(b"sector") => draft.sectors.push(sector(parser)?),
            Item::Block(b"thing") => draft.start = start(parser)?.or(draft.start),
            Item::Block(_) => parser.fields(|_, _| Ok(()))?,
        }
    }
    apply_namespace(namespace.trim_ascii(), draft);
    Ok(())
}

fn apply_namespace(namespace: &[u8], draft: &mut Draft) {
    (draft.numbering, draft.game) = match namespace {
        b"doom" => (Numbering::LineTypes, Some(Game::Doom)),
        b"heretic" => (Numbering::LineTypes, Some(Game::Heretic)),
        b"strife" => (Numbering::LineTypes, Some(Game::Strife)),
        b"zdoomtranslated" => (Numbering::LineTypes, None),
        b"hexen" => (Numbering::Specials, Some(Game::Hexen)),
        b"zdoom" | b"dsda" | b"eternity" | b"vavoom" => (Numbering::Specials, None),
        _ => {
            // Only specials need to be told what sets them off.
            let specials = draft.lines.iter().any(|line| line.gesture.is_some());
            let (read_as, numbering) =
                if specials { ("zdoom", Numbering::Specials) } else { ("doom", Numbering::LineTypes) };
            let namespace = String::from_utf8_lossy(namespace).into_owned();
            draft.warnings.push(Warning::UnknownNamespace { namespace, read_as });
            (numbering, None)
        }
    };
    if draft.numbering == Numbering::LineTypes {
        // The tag belongs in both `id` and `arg0`, but some editors write only one.
        for line in draft.lines.iter_mut().filter(|line| line.tag == Tag::NONE) {
            line.tag = Tag(line.args[0]);
        }
    }
}

/// -1 is UDMF's "no id".
fn tag(id: i32) -> Tag {
    if id == -1 { Tag::NONE } else { Tag(id) }
}

fn required<T>(value: Option<T>, key: &str, parser: &Parser) -> Result<T, Fault> {
    value.ok_or_else(|| parser.fault(format!("the block that ends here needs \"{key}\"")))
}

fn vertex(parser: &mut Parser) -> Result<Vertex, Fault> {
    let (mut x, mut y) = (None, None);
    parser.fields(|key, value| {
        match key {
            b"x" => x = Some(value.number()?),
            b"y" => y = Some(value.number()?),
            _ => {}
        }
        Ok(())
    })?;
    Ok(Vertex { x: required(x, "x", parser)?, y: required(y, "y", parser)? })
}

fn line(parser: &mut Parser) -> Result<Line, Fault> {
    let (mut line, mut from, mut to) = (Line::default(), None, None);
    parser.fields(|key, value| {
        let side = || value.integer().map(|number| u32::try_from(number).ok().map(SideId));
        match key {
            b"v1" => from = Some(VertexId(value.integer()? as u32)),
            b"v2" => to = Some(VertexId(value.integer()? as u32)),
            b"sidefront" => line.front = side()?,
            b"sideback" => line.back = side()?,
            b"twosided" => line.two_sided = value.flag()?,
            b"dontpegtop" => line.upper_unpegged = value.flag()?,
            b"dontpegbottom" => line.lower_unpegged = value.flag()?,
            b"special" => line.special = value.integer()?,
            b"id" => line.tag = tag(value.integer()?),
            [b'a', b'r', b'g', digit @ b'0'..=b'4'] => {
                line.args[usize::from(digit - b'0')] = value.integer()?;
            }
            b"repeatspecial" => line.repeatable = value.flag()?,
            _ => match gesture(key) {
                // What a player can do is the better description, whichever comes first.
                Some(other @ (Gesture::Monster | Gesture::Projectile)) if value.flag()? => {
                    line.gesture.get_or_insert(other);
                }
                Some(gesture) if value.flag()? => line.gesture = Some(gesture),
                _ => {}
            },
        }
        Ok(())
    })?;
    Ok(Line { from: required(from, "v1", parser)?, to: required(to, "v2", parser)?, ..line })
}

fn gesture(key: &[u8]) -> Option<Gesture> {
    Some(match key {
        b"playercross" | b"anycross" => Gesture::Walk,
        b"playeruse" | b"playeruseback" => Gesture::Switch,
        b"impact" | b"damagespecial" | b"deathspecial" => Gesture::Shoot,
        b"playerpush" => Gesture::Bump,
        b"monstercross" | b"monsteruse" | b"monsterpush" => Gesture::Monster,
        b"missilecross" => Gesture::Projectile,
        _ => return None,
    })
}

fn side(parser: &mut Parser) -> Result<Side, Fault> {
    let (mut side, mut sector) = (Side::default(), None);
    parser.fields(|key, value| {
        match key {
            b"sector" => sector = Some(SectorId(value.integer()? as u32)),
            b"offsetx" => side.offset[0] = value.number()? as f32,
            b"offsety" => side.offset[1] = value.number()? as f32,
            b"texturetop" => side.upper = Name::new(value.text),
            b"texturemiddle" => side.middle = Name::new(value.text),
            b"texturebottom" => side.lower = Name::new(value.text),
            _ => {}
        }
        Ok(())
    })?;
    Ok(Side { sector: required(sector, "sector", parser)?, ..side })
}

fn sector(parser: &mut Parser) -> Result<Sector, Fault> {
    let mut sector = Sector { light: 160, ..Sector::default() };
    parser.fields(|key, value| {
        match key {
            b"heightfloor" => sector.floor = value.number()?,
            b"heightceiling" => sector.ceiling = value.number()?,
            b"texturefloor" => sector.floor_flat = Name::new(value.text),
            b"textureceiling" => sector.ceiling_flat = Name::new(value.text),
            b"lightlevel" => sector.light = value.number()? as u8,
            b"special" => sector.special = value.integer()?,
            b"id" | b"moreids" => {
                for id in value.integers() {
                    sector.tags.extend(Some(tag(id?)).filter(|&tag| tag != Tag::NONE));
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(sector)
}

fn start(parser: &mut Parser) -> Result<Option<Start>, Fault> {
    let (mut start, mut kind, mut hub_entrance) = (Start::default(), 0, 0);
    parser.fields(|key, value| {
        match key {
            b"x" => start.at.x = value.number()?,
            b"y" => start.at.y = value.number()?,
            b"height" => start.height = value.number()?,
            b"angle" => start.angle = value.number()?,
            b"type" => kind = value.integer()?,
            b"arg0" => hub_entrance = value.integer()?,
            _ => {}
        }
        Ok(())
    })?;
    Ok((kind == 1 && hub_entrance == 0).then_some(start))
}
