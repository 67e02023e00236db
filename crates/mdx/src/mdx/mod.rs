//! MDX, the binary form: a magic word, then chunks of records.

mod chunks;
mod decoder;
mod fields;
mod layout;
mod sections;
mod special;
mod stored;
mod track;

pub(crate) use decoder::{Decoded, Decoder};
pub(crate) use fields::{BinaryField, binary_fields};
pub use layout::Layout;

use self::{
    chunks::Chunks,
    layout::{Piece, Verbatim},
    sections::{SECTIONS, Section},
};
use crate::{Document, Error, Place, VERSION, diagnostic::Warnings};

const _: () =
    assert!(cfg!(target_endian = "little"), "arrays are copied to and from files as they lie in memory");

pub(crate) const MAGIC: &[u8; 4] = b"MDLX";

pub(crate) fn read(file: &[u8], warnings: &mut Warnings) -> Result<Document, Error> {
    check_version(file)?;
    let mut document = Document::default();
    let mut layout =
        Layout { pieces: Vec::with_capacity(SECTIONS.len()), length: file.len(), ..Layout::default() };
    let mut seen = [false; SECTIONS.len()];
    let mut chunks = Chunks::new(file);
    while let Some(chunk) = chunks.next()? {
        let place = || Place::Bytes { chunk: chunk.tag, record: None, offset: chunk.offset };
        let index = sections::index_of(chunk.tag);
        let surplus = index
            .is_some_and(|index| std::mem::replace(&mut seen[index], true) && SECTIONS[index].is_single());
        if surplus {
            warnings.push(place, "the file already has this chunk; the first one is used");
        }
        let Some(index) = index.filter(|_| !surplus) else {
            layout.pieces.push(Piece::Opaque { tag: chunk.tag, bytes: chunk.bytes.into() });
            continue;
        };

        let (declared, actual) = (chunk.declared_size, chunk.body().len());
        if declared != actual {
            warnings.push(
                place,
                format_args!(
                    "its size is given as {declared}, but the next chunk follows after {actual} bytes"
                ),
            );
        }
        let section = SECTIONS[index];
        let first = section.len(&document);
        let mut decoder = Decoder::new(&chunk, warnings);
        section.decode(&mut document, &mut decoder);
        let records = first..section.len(&document);
        let verbatim = (decoder.irregular || declared != actual).then(|| {
            let mut standard = Vec::with_capacity(chunk.bytes.len());
            layout::write_chunk(section, &document, records.clone(), &mut standard);
            Box::new(Verbatim { standard, original: chunk.bytes.into() })
        });
        layout.pieces.push(Piece::Section { index, count: records.len(), verbatim });
    }

    layout.tail = chunks.rest().into();
    if layout.has_stray_tail() {
        let (length, offset) = (layout.tail.len(), file.len() - layout.tail.len());
        warnings.push(
            || Place::File,
            format_args!("the last {length} bytes, from offset {offset:#x}, are not a chunk and are ignored"),
        );
    }
    if let Some(missing) = missing_part(&document, &layout) {
        warnings.push(
            || Place::File,
            format_args!("the model has {missing}; the file may be cut off between chunks"),
        );
    }
    document.layout = layout;
    Ok(document)
}

/// Comes before all else, since later versions lay their records out differently.
fn check_version(file: &[u8]) -> Result<(), Error> {
    let mut chunks = Chunks::new(file);
    while let Some(chunk) = chunks.next()? {
        if let (b"VERS", Some(&number)) = (&chunk.tag.0, chunk.body().first_chunk()) {
            let version = u32::from_le_bytes(number);
            return if version == VERSION { Ok(()) } else { Err(Error::Version(version)) };
        }
    }
    Err(Error::NoVersion)
}

/// A file cut between chunks is well formed, so the only sign is that what usually comes late is absent.
fn missing_part(document: &Document, layout: &Layout) -> Option<&'static str> {
    let has = |tag| layout.sections().any(|section: &dyn Section| section.tag().0 == tag);
    if !has(*b"MODL") {
        Some("no MODL chunk")
    } else if has(*b"PIVT") {
        None
    } else if document.nodes().next().is_some() {
        Some("nodes but no pivots")
    } else if document.geosets.iter().any(|geoset| !geoset.group_bones.is_empty()) {
        Some("skinned geosets but no bones")
    } else {
        (document.geosets.is_empty() && document.cameras.is_empty()).then_some("no geosets, nodes or cameras")
    }
}
