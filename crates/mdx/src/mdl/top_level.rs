//! The blocks that a file is made of.

use super::{LossKind, Outcome, Parser, Printer, TextField, Word, text_fields};
use crate::{
    Error, VERSION,
    document::*,
    schema::{descriptors::*, records::*},
};

struct Blocks;

text_fields!(Blocks for Document {
    self => VersionBlock,
    self => ModelBlock,
    .sequences => Counted("Sequences", Each(Block("Anim", SequenceFields))),
    .global_sequences => Counted("GlobalSequences", Each(Value("Duration"))),
    .textures => Counted("Textures", Each(Block("Bitmap", TextureFields))),
    .materials => Counted("Materials", Each(Block("Material", MaterialFields))),
    .texture_animations => Counted("TextureAnims", Each(Block("TVertexAnim", TextureAnimationFields))),
    .geosets => Each(Block("Geoset", GeosetFields)),
    .geoset_animations => Each(Block("GeosetAnim", GeosetAnimationFields)),
    .bones => Each(Block("Bone", BoneFields)),
    .lights => Each(Block("Light", LightFields)),
    .helpers => Each(Block("Helper", HelperFields)),
    .attachments => Each(Block("Attachment", AttachmentFields)),
    .pivots => Vectors("PivotPoints"),
    .model_emitters => Each(Block("ParticleEmitter", ModelEmitterFields)),
    .particle_emitters => Each(Block("ParticleEmitter2", ParticleEmitterFields)),
    .ribbons => Each(Block("RibbonEmitter", RibbonFields)),
    .cameras => Each(Block("Camera", CameraFields)),
    .events => Each(Block("EventObject", EventFields)),
    .collision_shapes => Each(ShapeForm),
});

/// Whether `word` starts one of the blocks. Asking them saves keeping a second list: with no text to read,
/// the block that knows the word fails, and all others decline.
pub fn is_block(word: Word) -> bool {
    let mut warnings = Default::default();
    !matches!(Blocks.parse(&mut Document::default(), word, &mut Parser::new(b"", &mut warnings)), Ok(false))
}

/// Tells MDL from other files: it starts with a known keyword, then a count, a name or a brace.
pub fn check_start(from: &mut Parser) -> Outcome {
    if from.peek().is_none() {
        return Err(Error::Empty.into());
    }
    let start = from.offset;
    if from.rest().starts_with(b"/*") {
        return Err(from.expected(&"a block"));
    }
    let is_mdl =
        from.word().is_some_and(is_block) && matches!(from.peek(), None | Some(b'{' | b'"' | b'0'..=b'9'));
    from.offset = start;
    if is_mdl { Ok(()) } else { Err(Error::NotAModel.into()) }
}

pub fn parse(from: &mut Parser) -> Outcome<Document> {
    check_start(from)?;
    let mut document = Document::default();
    let (mut is_skipping, mut has_pivots) = (false, false);
    while let Some(byte) = from.peek() {
        let offset = from.offset;
        if byte == b'}' {
            return Err(
                from.error(offset, "this `}` closes nothing: there is one too many, or a `{` is missing")
            );
        }
        let word = from.word();
        if word.map_or(Ok(false), |word| Blocks.parse(&mut document, word, from))? {
            is_skipping = false;
            has_pivots |= word.is_some_and(|word| word.is("PivotPoints"));
            continue;
        }
        if word.is_none() && byte != b'{' {
            from.skip_token()?;
        }
        from.skip_value()?;
        // People leave notes between and after the blocks. A run of such lines gets one warning.
        match word.filter(|_| from.text[..from.offset].ends_with(b"}")) {
            Some(word) => {
                from.warn(offset, format_args!("{word} is not a block of version {VERSION}, and is skipped"));
            }
            None if is_skipping => {}
            None => from.warn(offset, "this text is outside any block, and is skipped"),
        }
        is_skipping = true;
    }

    // Only a tool writes totals, and a tool writes pivots too. A fragment typed by hand needs neither.
    if !from.claims.is_empty() && !has_pivots && document.nodes().next().is_some() {
        from.warn(
            from.text.trim_ascii_end().len(),
            "the model has nodes but no pivots; the file may be cut off",
        );
    }
    for (total, declared) in std::mem::take(&mut from.claims) {
        from.check_count(Some(declared), TOTALS[total].1(&document));
    }
    from.numbering.finish(&mut document);
    Ok(document)
}

pub fn print(document: &Document, out: &mut Printer) {
    for tag in document.layout.unknown_chunks() {
        out.lose(LossKind::UnknownData, &format!("chunk {tag}"));
    }
    if document.layout.has_stray_tail() {
        out.lose(LossKind::UnknownData, "the end of the file");
    }
    out.reserve(estimated_length(document));
    Blocks.print(document, &Document::default(), out);
}

/// Near enough that the text is seldom moved as it grows.
fn estimated_length(document: &Document) -> usize {
    let counts = document.counts();
    4096 + 128 * counts.vertices + 16 * counts.triangles + 1024 * counts.pivots
}

struct VersionBlock;

impl TextField<Document> for VersionBlock {
    fn parse(&self, _: &mut Document, word: Word, from: &mut Parser) -> Outcome<bool> {
        word.introduces("Version", || {
            from.block(|word, from| {
                word.introduces("FormatVersion", || match from.bits()? {
                    VERSION => Ok(()),
                    other => Err(Error::Version(other).into()),
                })
            })
        })
    }

    fn print(&self, _: &Document, _: &Document, out: &mut Printer) {
        out.block("Version", &[], |out| out.field("FormatVersion", &VERSION));
    }
}

type Total = (Keyword, fn(&Document) -> usize);

/// What the Model block announces about the rest of the file.
const TOTALS: [Total; 10] = [
    ("NumGeosets", |document| document.geosets.len()),
    ("NumGeosetAnims", |document| document.geoset_animations.len()),
    ("NumHelpers", |document| document.helpers.len()),
    ("NumLights", |document| document.lights.len()),
    ("NumBones", |document| document.bones.len()),
    ("NumAttachments", |document| document.attachments.len()),
    ("NumParticleEmitters", |document| document.model_emitters.len()),
    ("NumParticleEmitters2", |document| document.particle_emitters.len()),
    ("NumRibbonEmitters", |document| document.ribbons.len()),
    ("NumEvents", |document| document.events.len()),
];

struct ModelBlock;

impl TextField<Document> for ModelBlock {
    fn parse(&self, document: &mut Document, word: Word, from: &mut Parser) -> Outcome<bool> {
        word.introduces("Model", || {
            ModelFields.parse_title(&mut document.model, from)?;
            from.block(|word, from| match TOTALS.iter().position(|(keyword, _)| word.is(keyword)) {
                Some(total) => {
                    let declared = from.declared()?;
                    from.claims.extend(declared.map(|declared| (total, declared)));
                    Ok(true)
                }
                None => ModelFields.parse(&mut document.model, word, from),
            })
        })
    }

    fn print(&self, document: &Document, default: &Document, out: &mut Printer) {
        out.named_block("Model", Some(&document.model.name), &[], |out| {
            for (keyword, total) in TOTALS.iter().filter(|(_, total)| total(document) > 0) {
                out.field(keyword, &(total(document) as u32));
            }
            ModelFields.print(&document.model, &default.model, out);
        });
    }
}
