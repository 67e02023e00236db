//! Round trips of random documents, sound and damaged.

use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};
use riser_mdx::*;

use crate::{LANTERN, clean, strategies::document};

/// Places in a file, each with a number of bytes to remove and the bytes to put there.
type Edits = Vec<(Index, usize, Vec<u8>)>;

fn edits(byte: impl Strategy<Value = u8>) -> impl Strategy<Value = Edits> {
    vec((any::<Index>(), 0..4usize, vec(byte, 0..4)), 1..4)
}

fn apply(edits: Edits, mut file: Vec<u8>) -> Vec<u8> {
    for (place, removed, inserted) in edits {
        let start = place.index(file.len() - removed);
        file.splice(start..start + removed, inserted);
    }
    file
}

/// Whatever was read can be written as text that reads without complaint and is then stable.
fn settles_in_text(document: &Document) {
    let text = document.to_mdl().text;
    let again = crate::read(clean(&text).to_mdx()).document;
    assert_eq!(again.counts(), document.counts());
    assert_eq!(again.to_mdl().text.escape_ascii().to_string(), text.escape_ascii().to_string());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(800), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_document_survives_mdx(document in document()) {
        let file = document.to_mdx();
        let again = clean(&file);
        prop_assert_eq!(again.to_mdx(), file);
        prop_assert_eq!(again, document);
    }

    #[test]
    fn a_document_survives_mdl(document in document()) {
        let mdl = document.to_mdl();
        prop_assert!(mdl.losses.iter().all(|loss| loss.kind == LossKind::EventGlobalSequence));
        prop_assert_eq!(clean(mdl.text), document);
    }

    #[test]
    fn damaged_mdx_is_refused_or_kept_byte_for_byte(document in document(), edits in edits(any::<u8>())) {
        let file = apply(edits, document.to_mdx());
        if let Ok(parsed) = Document::read(&file) {
            prop_assert_eq!(parsed.document.to_mdx(), file);
            settles_in_text(&parsed.document);
        }
    }

    #[test]
    fn mistyped_mdl_is_refused_with_a_position_or_read(edits in edits(prop::sample::select(b"{}\",:/*<-.e9 \n\xff".as_slice()))) {
        match Document::read(&apply(edits, LANTERN.into())) {
            Ok(parsed) => settles_in_text(&parsed.document),
            Err(error) => prop_assert!(matches!(error, Error::Text { .. } | Error::NotAModel | Error::Version(_)), "{}", error),
        }
    }
}
