//! The parts of geosets and their animations that have a text form of their own.

use super::{
    LossKind, Outcome, Parser, Printer, TextField, Word,
    fields::print_rows,
    literal::{Literal, print_list},
};
use crate::{document::*, schema::descriptors::*};

const PRIMITIVES: [Keyword; 10] = [
    "Points",
    "Lines",
    "LineLoop",
    "LineStrip",
    "Triangles",
    "TriangleStrip",
    "TriangleFan",
    "Quads",
    "QuadStrip",
    "Polygon",
];

/// Reads `{ a, b, … }` onto the end of `items`, and gives its length.
fn parse_list<T: Literal>(items: &mut Vec<T>, from: &mut Parser) -> Outcome<u32> {
    let earlier = items.len();
    from.entries(|from| T::parse(from).map(|item| items.push(item)))?;
    Ok((items.len() - earlier) as u32)
}

impl TextField<Vec<u8>> for VertexGroups {
    fn parse(&self, groups: &mut Vec<u8>, word: Word, from: &mut Parser) -> Outcome<bool> {
        word.introduces("VertexGroup", || {
            let declared = from.declared()?;
            let found = parse_list(groups, from)?;
            from.check_count(declared, found as usize);
            Ok(())
        })
    }

    fn print(&self, groups: &Vec<u8>, _: &Vec<u8>, out: &mut Printer) {
        print_rows("VertexGroup", &[], groups, out);
    }
}

/// Adds a run, as part of the last if both are whole triangles. Some tools write each triangle as a run, and
/// others cannot read runs of unequal length.
fn join(runs: &mut Vec<PrimitiveRun>, run: PrimitiveRun) {
    match runs.last_mut() {
        Some(last)
            if [last.primitive, run.primitive] == [Primitive::Triangles; 2]
                && last.index_count.is_multiple_of(3) =>
        {
            last.index_count += run.index_count;
        }
        _ => runs.push(run),
    }
}

impl TextField<Geoset> for Faces {
    fn parse(&self, geoset: &mut Geoset, word: Word, from: &mut Parser) -> Outcome<bool> {
        word.introduces("Faces", || {
            // Tools disagree on what the first count means, so only the second is checked.
            let (_, declared, earlier) = (from.declared()?, from.declared()?, geoset.indices.len());
            from.entries(|from| {
                let primitive = Primitive::from(from.one_of(&PRIMITIVES)? as u32);
                from.entries(|from| {
                    let index_count = parse_list(&mut geoset.indices, from)?;
                    join(&mut geoset.runs, PrimitiveRun { primitive, index_count });
                    Ok(())
                })
            })?;
            from.check_count(declared, geoset.indices.len() - earlier);
            Ok(())
        })
    }

    fn print(&self, geoset: &Geoset, _: &Geoset, out: &mut Printer) {
        let mut runs = Vec::with_capacity(1);
        for mut run in geoset.exact_runs() {
            if let Primitive::Unknown(code) = run.primitive {
                out.lose(LossKind::UnknownCode, &format!("{code} as Triangles"));
                run.primitive = Primitive::Triangles;
            }
            join(&mut runs, run);
        }
        let size = |run: &PrimitiveRun| run.index_count;
        if !geoset.runs.is_empty() && !runs.iter().map(size).eq(geoset.runs.iter().map(size)) {
            out.lose(LossKind::Grouping, "Faces");
        }
        if runs.is_empty() {
            runs.push(PrimitiveRun::default());
        }

        let mut rest = geoset.indices.as_slice();
        out.block("Faces", &[runs.len(), rest.len()], |out| {
            for run in runs {
                let indices;
                (indices, rest) = rest.split_at(run.index_count as usize);
                out.block(PRIMITIVES[u32::from(run.primitive) as usize], &[], |out| {
                    print_list(indices, out.indent());
                    out.end();
                });
            }
        });
    }
}

impl TextField<Geoset> for BoneGroups {
    fn parse(&self, geoset: &mut Geoset, word: Word, from: &mut Parser) -> Outcome<bool> {
        word.introduces("Groups", || {
            let (groups, bones) = (from.declared()?, from.declared()?);
            from.block(|word, from| {
                word.introduces("Matrices", || {
                    parse_list(&mut geoset.group_bones, from).map(|size| geoset.group_sizes.push(size))
                })
            })?;
            from.check_count(groups, geoset.group_sizes.len());
            from.check_count(bones, geoset.group_bones.len());
            Ok(())
        })
    }

    fn print(&self, geoset: &Geoset, _: &Geoset, out: &mut Printer) {
        let claimed: u64 = geoset.group_sizes.iter().copied().map(u64::from).sum();
        if claimed != geoset.group_bones.len() as u64 {
            out.lose(LossKind::Grouping, "Groups");
        }
        out.block("Groups", &[geoset.group_sizes.len(), geoset.bone_groups().map(<[_]>::len).sum()], |out| {
            for bones in geoset.bone_groups() {
                print_list(bones, out.indent().text("Matrices "));
                out.end();
            }
        });
    }
}

impl TextField<GeosetAnimation> for Tint {
    fn parse(&self, animation: &mut GeosetAnimation, word: Word, from: &mut Parser) -> Outcome<bool> {
        let found = self.0.parse(&mut animation.color, word, from)?;
        if found {
            animation.flags |= GeosetAnimationFlags::USE_COLOR;
        }
        Ok(found)
    }

    fn print(&self, animation: &GeosetAnimation, default: &GeosetAnimation, out: &mut Printer) {
        if animation.flags.contains(GeosetAnimationFlags::USE_COLOR) || animation.color.track.is_some() {
            self.0.print(&animation.color, &default.color, out);
        } else if animation.color != default.color {
            out.lose(LossKind::UnusedValue, self.0.0);
        }
    }
}
