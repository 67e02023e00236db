//! `repair`, on the files that trip each code.

use riser_check::repair;
use riser_mdx::{Document, GlobalSequenceId, TextureId};

use super::{models::SCOUT, *};

fn read(text: impl AsRef<[u8]>) -> Document {
    Document::read(text.as_ref()).unwrap().document
}

#[test]
fn each_repair_removes_its_finding_and_is_done_once() {
    let mut untried: Vec<_> = Code::ALL.iter().copied().filter(|code| code.is_repaired()).collect();
    for (code, [files, _]) in models::cases().into_iter().filter(|(code, _)| code.is_repaired()) {
        let mut document = read(&files[0].1);
        let allowing = Options { allowed: vec![code], ..playing() };
        assert!(repair(&mut document.clone(), &allowing).iter().all(|change| change.code != code), "{code}");
        assert!(repair(&mut document, &playing()).iter().any(|change| change.code == code), "{code}");
        let remaining = findings(&vec![("scout.mdx", document.to_mdx())], playing());
        assert!(remaining.iter().all(|it| !it.code.is_repaired()), "{code}: {remaining:?}");
        assert_eq!(repair(&mut read(document.to_mdx()), &playing()), [], "{code}");
        untried.retain(|&it| it != code);
    }
    assert_eq!(untried, []);
}

#[test]
fn what_stays_is_renumbered() {
    let text = edited(
        SCOUT,
        "Textures {",
        "GlobalSequences { Duration 5, Duration 7 } Textures { Bitmap { ReplaceableId 2 }",
    );
    let text =
        edited(&text, "static TextureID 0", "static TextureID 1, Alpha { Linear, GlobalSeqId 1, 0: 1 }");
    let text = edited(
        &edited(&text, "Materials {", "Materials { Material { Layer { } }"),
        "MaterialID 0",
        "MaterialID 1",
    );
    let mut document = read(text);
    assert_eq!(repair(&mut document, &playing()).len(), 3);
    let layer = &document.materials[document.geosets[0].material.index()].layers[0];
    assert_eq!((layer.texture.value, document.textures[0].replaceable_id), (Some(TextureId(0)), 1));
    let clock = layer.alpha.track.as_ref().unwrap().global_sequence;
    assert_eq!((clock, document.global_sequences[0].0), (Some(GlobalSequenceId(0)), 7));
}
