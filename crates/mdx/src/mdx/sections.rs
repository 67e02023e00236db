//! The known chunks, each tied to its part of the document, and the way past a damaged record.

use std::ops::Range;

use super::{BinaryField, Decoder, decoder::Damage, stored::Stored};
use crate::{
    Tag, VERSION,
    document::*,
    schema::{descriptors::*, records::*},
};

/// A part of the document that has a chunk of its own.
pub trait Section: Sync {
    fn tag(&self) -> Tag;
    /// Whether it is one record that every model has, not a list.
    fn is_single(&self) -> bool;
    /// How many records there are to write. A single record counts only if it says something.
    fn len(&self, document: &Document) -> usize;
    /// Adds a chunk's records to the document.
    fn decode(&self, document: &mut Document, from: &mut Decoder);
    fn encode(&self, document: &Document, records: Range<usize>, out: &mut Vec<u8>);
}

macro_rules! list {
    ($tag:literal, $list:ident, $record:expr $(, stand_in: $stand_in:expr)?) => {
        &List {
            tag: Tag(*$tag),
            record: $record,
            of: |document| &document.$list,
            of_mut: |document| &mut document.$list,
            stand_ins: &[$($stand_in)?],
        }
    };
}

/// In the order of the game's own files.
pub static SECTIONS: [&dyn Section; 20] = [
    &Version,
    &Model,
    list!(b"SEQS", sequences, SequenceFields),
    list!(b"GLBS", global_sequences, Plain),
    list!(b"MTLS", materials, Measured(MaterialFields), stand_in: Material::default),
    list!(b"TEXS", textures, TextureFields),
    list!(b"TXAN", texture_animations, Measured(TextureAnimationFields), stand_in: TextureAnimation::default),
    list!(b"GEOS", geosets, Measured(GeosetFields), stand_in: Geoset::default),
    list!(b"GEOA", geoset_animations, Measured(GeosetAnimationFields), stand_in: idle_geoset_animation),
    list!(b"BONE", bones, BoneFields),
    list!(b"LITE", lights, Measured(LightFields)),
    list!(b"HELP", helpers, HelperFields),
    list!(b"ATCH", attachments, Measured(AttachmentFields)),
    list!(b"PIVT", pivots, Plain),
    list!(b"PREM", model_emitters, Measured(ModelEmitterFields)),
    list!(b"PRE2", particle_emitters, Measured(ParticleEmitterFields)),
    list!(b"RIBB", ribbons, Measured(RibbonFields)),
    list!(b"CAMS", cameras, Measured(CameraFields)),
    list!(b"EVTS", events, EventFields),
    list!(b"CLID", collision_shapes, CollisionShapeFields),
];

/// A place in [`SECTIONS`].
pub fn index_of(tag: Tag) -> Option<usize> {
    SECTIONS.iter().position(|section| section.tag() == tag)
}

/// Names a geoset that cannot exist, since naming none would apply it to all.
fn idle_geoset_animation() -> GeosetAnimation {
    GeosetAnimation { geoset: Some(GeosetId(i32::MAX as u32)), ..GeosetAnimation::default() }
}

struct Version;

impl Section for Version {
    fn tag(&self) -> Tag {
        Tag(*b"VERS")
    }

    fn is_single(&self) -> bool {
        true
    }

    fn len(&self, _: &Document) -> usize {
        1
    }

    fn decode(&self, _: &mut Document, from: &mut Decoder) {
        decode_single(&Plain, &mut 0u32, from);
    }

    fn encode(&self, _: &Document, _: Range<usize>, out: &mut Vec<u8>) {
        VERSION.append_to(out);
    }
}

struct Model;

impl Section for Model {
    fn tag(&self) -> Tag {
        Tag(*b"MODL")
    }

    fn is_single(&self) -> bool {
        true
    }

    fn len(&self, document: &Document) -> usize {
        usize::from(document.model != ModelInfo::default())
    }

    fn decode(&self, document: &mut Document, from: &mut Decoder) {
        decode_single(&ModelFields, &mut document.model, from);
    }

    fn encode(&self, document: &Document, _: Range<usize>, out: &mut Vec<u8>) {
        ModelFields.encode(&document.model, out);
    }
}

fn decode_single<T>(fields: &impl BinaryField<T>, record: &mut T, from: &mut Decoder) {
    let outcome = fields.decode(record, from);
    let (offset, left) = (from.offset(), from.rest.len());
    match outcome {
        Err(damage) => from.warn(offset, format_args!("{damage}; the missing fields are zero")),
        Ok(()) if left > 0 => from.warn(offset, format_args!("the chunk's last {left} bytes are skipped")),
        Ok(()) => {}
    }
}

struct List<T: 'static, D> {
    tag: Tag,
    record: D,
    of: fn(&Document) -> &Vec<T>,
    of_mut: fn(&mut Document) -> &mut Vec<T>,
    /// What takes the place of a damaged record, in a list whose records are known by their places.
    stand_ins: &'static [fn() -> T],
}

impl<T: Default, D: BinaryField<T> + Sync> Section for List<T, D> {
    fn tag(&self) -> Tag {
        self.tag
    }

    fn is_single(&self) -> bool {
        false
    }

    fn len(&self, document: &Document) -> usize {
        (self.of)(document).len()
    }

    fn decode(&self, document: &mut Document, from: &mut Decoder) {
        let records = (self.of_mut)(document);
        let mut search_budget = 16 * from.rest.len();
        let mut number = records.len();
        while !from.rest.is_empty() {
            let (rest, end) = (from.rest, from.end);
            from.record = Some(number);
            number += 1;
            let Err(damage) = self.record.decode(records.push_mut(T::default()), from) else { continue };

            let damaged_at = from.offset();
            (from.rest, from.end) = (rest, end);
            records.pop();
            if records.last_mut().is_some_and(|last| self.adopt_tracks(last, number - 2, from)) {
                number -= 1;
                continue;
            }
            let skipped = self.damaged_length(damage, from, &mut search_budget);
            from.rest = &rest[skipped..];
            from.warn(damaged_at, format_args!("{damage}; the record is skipped ({skipped} bytes)"));
            if !from.rest.is_empty() {
                records.extend(self.stand_ins.iter().map(|stand_in| stand_in()));
            }
        }
    }

    fn encode(&self, document: &Document, records: Range<usize>, out: &mut Vec<u8>) {
        (self.of)(document)[records].iter().for_each(|record| self.record.encode(record, out));
    }
}

impl<T: Default, D: BinaryField<T>> List<T, D> {
    /// Gives a record the tracks that follow it. Some exporters leave a light's tracks out of its size.
    fn adopt_tracks(&self, record: &mut T, number: usize, from: &mut Decoder) -> bool {
        let mut trial = from.trial(0);
        let found = self.record.decode_tracks(&mut T::default(), &mut trial).is_ok()
            && trial.offset() > from.offset();
        if found {
            from.record = Some(number);
            from.warn(from.offset(), "the record's size leaves out its tracks; they are read all the same");
        }
        found && self.record.decode_tracks(record, from).is_ok()
    }

    /// How many bytes the damaged record that is next takes up.
    fn damaged_length(&self, damage: Damage, from: &Decoder, budget: &mut usize) -> usize {
        let length = from.rest.len();
        // Its own size is believed if the damage is at a mark inside it, or if a sound record follows.
        let size = from.trial(0).value::<u32>().map_or(0, |size| size as usize);
        let is_inside = matches!(damage, Damage::Missing(_));
        if (1..length).contains(&size) && (is_inside || self.is_sound(&mut from.trial(size), budget)) {
            return size;
        }
        // Otherwise it reaches to where two sound records follow one another, or one ends the chunk.
        let resumes = |&skip: &usize| {
            let trial = &mut from.trial(skip);
            self.is_sound(trial, budget) && (trial.rest.is_empty() || self.is_sound(trial, budget))
        };
        (1..length).find(resumes).unwrap_or(length)
    }

    /// Tries to read a record. The budget is in bytes looked at, and keeps searching linear in the chunk's size.
    fn is_sound(&self, trial: &mut Decoder, budget: &mut usize) -> bool {
        /// Room for any record's fixed fields. Charging for those would let a run of plausible sizes end the search.
        const FREE: usize = 512;
        let start = trial.offset();
        let is_sound = *budget > 0 && self.record.decode(&mut T::default(), trial).is_ok() && !trial.doubted;
        *budget = budget.saturating_sub((trial.offset() - start).saturating_sub(FREE));
        is_sound
    }
}
