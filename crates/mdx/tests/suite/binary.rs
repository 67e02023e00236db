//! Sound MDX, built by hand so that the reader and writer cannot agree on a mistake.

use riser_mdx::*;

use crate::*;

/// Reads a file, and checks that it is written back the same.
#[track_caller]
fn kept(file: &[u8]) -> Document {
    let document = clean(file);
    assert_eq!(document.to_mdx(), file);
    document
}

fn sequence(name: &[u8]) -> Vec<u8> {
    let mut record = name.to_vec();
    record.resize(132, 0);
    record
}

#[test]
fn static_colors_are_red_first_and_keys_blue_first() {
    let animation = record(&[
        &floats(&[1.0]),
        &words(&[2]),
        &floats(&[0.1, 0.2, 0.3]),
        &words(&[7]),
        &track(b"KGAC", &[0.4, 0.5, 0.6]),
    ]);
    let animation = kept(&mdx(&[chunk(b"GEOA", &animation)])).geoset_animations.remove(0);
    assert_eq!(animation.color.value, [0.1, 0.2, 0.3]);
    assert_eq!(animation.color.track.unwrap().keys, [Key { time: Millis(5), value: [0.6, 0.5, 0.4] }]);
    assert_eq!((animation.flags, animation.geoset), (GeosetAnimationFlags::USE_COLOR, Some(GeosetId(7))));
}

#[test]
fn particle_emitters_have_length_before_width_and_unaligned_alphas() {
    let emitter = record(&[
        &node(0, 0x1000 | 0x8000, &[]),
        &floats(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]),
        &words(&[4, 2, 3, 1]),
        &floats(&[0.0; 11]),
        &[10, 20, 30],
        &floats(&[1.5, 2.5, 3.5]),
        &words(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 5, 6, u32::MAX, 1, -3i32 as u32, 2]),
        &track(b"KP2N", &[9.0]),
    ]);
    let emitter = kept(&mdx(&[chunk(b"PRE2", &emitter)])).particle_emitters.remove(0);
    assert_eq!(emitter.node.flags, NodeFlags::UNSHADED);
    assert_eq!((emitter.life_span, emitter.length.value, emitter.width.value), (5.0, 7.0, 8.0));
    assert!(emitter.length.track.is_some() && emitter.width.track.is_none());
    assert_eq!((emitter.filter_mode, emitter.parts), (ParticleFilterMode::AlphaKey, ParticleParts::Tail));
    assert_eq!((emitter.alphas, emitter.scales), ([10, 20, 30], [1.5, 2.5, 3.5]));
    assert_eq!(emitter.tail_decay, CellRange { start: 4, end: 5, repeat: 6 });
    assert_eq!((emitter.texture, emitter.squirt, emitter.priority_plane), (None, true, -3));
}

#[test]
fn an_event_track_has_its_global_sequence_before_its_times() {
    let event = [node(0, 0x400, &[]), b"KEVT".to_vec(), words(&[2, 3, 100, -50i32 as u32])].concat();
    let event = kept(&mdx(&[chunk(b"EVTS", &event)])).events.remove(0);
    assert_eq!(
        (event.global_sequence, event.times),
        (Some(GlobalSequenceId(3)), vec![Millis(100), Millis(-50)])
    );
}

#[test]
fn pivots_are_optional() {
    let without_pivots = |chunks: &[Vec<u8>]| mdx(chunks).split_last_chunk::<20>().unwrap().0.to_vec();
    let camera = record(&[&[0; 80], &floats(&[0.0, 0.0, 0.0, 0.7, 900.0, 8.0, 0.0, 0.0, 0.0])]);
    let document = kept(&without_pivots(&[chunk(b"SEQS", &sequence(b"Stand")), chunk(b"CAMS", &camera)]));
    assert_eq!((document.cameras[0].far_clip, document.cameras[0].near_clip), (900.0, 8.0));

    let bone = [node(0, 0x100, &[]), words(&[0, 0])].concat();
    let document = warned(without_pivots(&[chunk(b"BONE", &bone)]), &["nodes but no pivots"]);
    assert_eq!(document.pivot(document.bones[0].node.id), [0.0; 3]);
}

#[test]
fn unknown_empty_and_repeated_chunks_keep_their_order() {
    let file = mdx(&[
        chunk(b"GLBS", &words(&[1])),
        chunk(b"XTRA", b"PIVT\0\0\0\0"),
        chunk(b"ATCH", &[]),
        chunk(b"SEQS", &sequence(b"Stand\0junk")),
        chunk(b"GLBS", &words(&[2, 3])),
    ]);
    let document = kept(&[file, vec![0; 512]].concat());
    assert_eq!(document.global_sequences, [1, 2, 3].map(Millis));
    assert_eq!(document.sequences[0].name, "Stand");
    assert_eq!(document.layout.unknown_chunks().collect::<Vec<_>>(), [Tag(*b"XTRA")]);
    assert_eq!(
        document.to_mdl().losses.iter().map(|loss| loss.kind).collect::<Vec<_>>(),
        [LossKind::UnknownData]
    );
}

#[test]
fn track_order_padding_and_wrong_kind_flags_are_kept() {
    let tracks = [track(b"KGSC", &[2.0; 3]), track(b"KGTR", &[1.0; 3]), vec![0; 6]].concat();
    let mut document = kept(&mdx(&[chunk(b"HELP", &node(0, 0x100, &tracks))]));
    assert_eq!(document.helpers[0].translation.as_ref().unwrap().keys[0].value, [1.0; 3]);

    document.helpers[0].id = ObjectId(9);
    let standard = [track(b"KGTR", &[1.0; 3]), track(b"KGSC", &[2.0; 3])].concat();
    assert_eq!(document.to_mdx(), mdx(&[chunk(b"HELP", &node(9, 0x100, &standard))]));
}

#[test]
fn legacy_names_keep_their_bytes() {
    let document =
        kept(&mdx(&[chunk(b"SEQS", &[sequence(b"\xd5\xbe\xc1\xa2"), sequence(&[b'a'; 80])].concat())]));
    assert_eq!(document.sequences[0].name.as_bytes(), b"\xd5\xbe\xc1\xa2");
    assert_eq!(document.sequences[1].name.as_bytes().len(), 80);
    assert_eq!(clean(document.to_mdl().text), document);
}

#[test]
fn edits_fit_into_the_layout() {
    let mut document =
        clean(mdx(&[chunk(b"GLBS", &words(&[1])), chunk(b"XTRA", b"x"), chunk(b"GLBS", &words(&[2]))]));
    document.global_sequences.push(Millis(3));
    document.helpers.push(Node::default());
    let expected = [
        chunk(b"GLBS", &words(&[1])),
        chunk(b"XTRA", b"x"),
        chunk(b"GLBS", &words(&[2, 3])),
        chunk(b"HELP", &node(0, 0, &[])),
    ];
    assert_eq!(document.to_mdx(), mdx(&expected));

    document.global_sequences.clear();
    assert_eq!(clean(document.to_mdx()), document);
}

#[test]
fn edited_indices_and_keys_need_no_bookkeeping() {
    let mut document = clean(LANTERN);
    document.geosets[0].indices.extend([2, 1, 0]);
    document.lights[0].intensity.track.as_mut().unwrap().keys.push(Key { time: Millis(800), value: 1.0 });
    let again = clean(document.to_mdx());
    assert_eq!(again.geosets[0].runs, [PrimitiveRun { primitive: Primitive::Triangles, index_count: 6 }]);
    assert_eq!(again.lights[0].intensity.track.as_ref().unwrap().tangents[2], Tangents::default());
}

#[test]
fn a_new_node_takes_an_id_that_no_node_has() {
    let mut document = clean("Helper { ObjectId 0 } Helper { ObjectId 1 } PivotPoints { { 1, 1, 1 } }");
    let node = document.new_node(Name::default(), [4.0; 3]);
    assert_eq!((node.id, document.pivots), (ObjectId(2), vec![[1.0; 3], [0.0; 3], [4.0; 3]]));
}

#[test]
fn later_versions_are_refused_by_number() {
    for version in [900, 1000, 1100, 1200] {
        let light = chunk(b"LITE", &record(&[&node(0, 0x200, &[]), &[1; 48]]));
        let file = [b"MDLX".to_vec(), light, chunk(b"VERS", &words(&[version]))].concat();
        refused(file, &format!("version {version}"));
        refused(format!("Version {{ FormatVersion {version}, }}"), &format!("version {version}"));
    }
}

#[test]
fn other_files_are_named() {
    refused(b"IDST\x0a\0\0\0", "Half-Life");
    refused(b"IDPO\x06\0\0\0", "Quake");
    refused("", "empty");
    for other in [b"\x89PNG\r\n".as_slice(), b"Model railways are a hobby.", b"<html>"] {
        refused(other, "not a Warcraft III model");
        assert_eq!(Format::of(other), None);
    }
    assert_eq!(
        (Format::of(&mdx(&[])), Format::of(LANTERN.as_bytes())),
        (Some(Format::Mdx), Some(Format::Mdl))
    );
    assert_eq!(Document::read(&vec![0; SIZE_LIMIT + 1]).unwrap_err(), Error::TooLarge);
}
