//! MDX that is cut off or damaged.

use riser_mdx::*;

use crate::*;

/// Reads a damaged file, and checks that writing it back destroys nothing.
#[track_caller]
fn salvaged(file: &[u8], warnings: &[&str]) -> Document {
    let document = warned(file, warnings);
    assert_eq!(document.to_mdx(), file);
    document
}

fn bone(id: u32, tracks: &[u8]) -> Vec<u8> {
    [node(id, 0x100, tracks), words(&[u32::MAX; 2])].concat()
}

fn bone_ids(document: &Document) -> Vec<u32> {
    document.bones.iter().map(|bone| bone.node.id.0).collect()
}

#[test]
fn a_cut_inside_a_chunk_names_it() {
    let file = clean(LANTERN).to_mdx();
    let geosets = find(&file, b"GEOS");
    for length in [geosets + 4, geosets + 8, geosets + 100] {
        refused(&file[..length], &format!("cut off: chunk GEOS at offset {geosets:#x}"));
    }
    refused(b"MDLX", "cut off");
}

#[test]
fn no_cut_before_the_pivots_passes_in_silence() {
    let file = clean(LANTERN).to_mdx();
    for length in 0..find(&file, b"PIVT") + 20 {
        assert!(
            Document::read(&file[..length]).map_or(true, |parsed| !parsed.warnings.is_empty()),
            "{length}"
        );
    }
}

#[test]
fn stray_bytes_at_the_end_are_reported_and_kept() {
    for stray in [b"\x01\x02\x03".as_slice(), b"made by somebody"] {
        let document = salvaged(&[&mdx(&[]), stray].concat(), &[&format!("the last {} bytes", stray.len())]);
        assert_eq!(document.to_mdl().losses[0].kind, LossKind::UnknownData);
    }
}

#[test]
fn a_zeroed_tail_makes_no_phantom_bones() {
    let mut file = clean(LANTERN).to_mdx();
    let second_bone = find(&file, b"Cage") - 4;
    file[second_bone..].fill(0);
    assert_eq!(bone_ids(&salvaged(&file, &["BONE[1] at offset", "no pivots"])), [0]);
}

#[test]
fn a_short_collision_shape_costs_only_itself() {
    let sphere = [node(0, 0x2000, &[]), words(&[2]), floats(&[0.0, 0.0, 0.0, 9.0])].concat();
    let short_cylinder = [node(1, 0x2000, &[]), words(&[3]), floats(&[50.0, 50.0])].concat();
    let document = salvaged(&mdx(&[chunk(b"CLID", &[sphere, short_cylinder].concat())]), &["CLID[1]"]);
    assert_eq!((document.collision_shapes.len(), document.pivots.len()), (1, 1));
}

#[test]
fn a_wrong_node_size_costs_only_that_node() {
    let mut bones = [bone(0, &[]), bone(1, &track(b"KGTR", &[1.0; 3])), bone(2, &[]), bone(3, &[])];
    bones[1][..4].copy_from_slice(&words(&[0xdead_beef]));
    assert_eq!(bone_ids(&salvaged(&mdx(&[chunk(b"BONE", &bones.concat())]), &["BONE[1]"])), [0, 2, 3]);
}

#[test]
fn a_bad_track_costs_only_the_tracks_from_there_on() {
    let mut overlong = track(b"KGSC", &[1.0; 3]);
    overlong[4..8].fill(0xff);
    for (bad, warning) in [(overlong, "more keys than fit"), (track(b"KXYZ", &[1.0]), "not a known track")] {
        let bones = [bone(0, &[track(b"KGTR", &[1.0; 3]), bad].concat()), bone(1, &[])].concat();
        let document = salvaged(&mdx(&[chunk(b"BONE", &bones)]), &[warning]);
        assert_eq!(bone_ids(&document), [0, 1]);
        assert!(document.bones[0].node.translation.is_some());
    }
}

#[test]
fn damaged_geosets_leave_the_others_their_ids() {
    let mut document = clean(LANTERN);
    document.geosets = vec![document.geosets[0].clone(); 3];
    let mut file = document.to_mdx();
    for _ in 0..2 {
        let normals = find(&file, b"NRMS");
        file[normals] = b'?';
    }
    let geosets = salvaged(&file, &["GEOS[0]", "GEOS[1]"]).geosets;
    assert_eq!(geosets, [Geoset::default(), Geoset::default(), document.geosets.remove(2)]);
}

#[test]
fn tracks_left_out_of_a_lights_size_are_found() {
    let light = record(&[&node(0, 0x200, &[]), &[0; 44]]);
    let file = mdx(&[chunk(b"LITE", &light), track(b"KLAI", &[8.0])]);
    let document = salvaged(&file, &["size is given as 144", "leaves out its tracks"]);
    assert_eq!(document.lights[0].intensity.track.as_ref().unwrap().keys[0].value, 8.0);
    assert_eq!(document.pivots, [[1.0, 2.0, 3.0]]);
}

#[test]
fn a_wrong_chunk_size_costs_nothing() {
    let sound = clean(LANTERN);
    for size in [0, 50, 300, u32::MAX] {
        let mut file = sound.to_mdx();
        let at = find(&file, b"BONE") + 4;
        file[at..at + 4].copy_from_slice(&words(&[size]));
        let mut document = salvaged(&file, &["BONE at offset"]);
        document.layout = Layout::default();
        assert_eq!(document.to_mdx(), sound.to_mdx());
    }
}

#[test]
fn warnings_are_limited_in_number() {
    let warnings = read(mdx(&vec![chunk(b"GLBS", &[1]); 250])).warnings;
    assert_eq!(warnings.len(), 101);
    assert_eq!(warnings[100].to_string(), "150 more warnings are not listed");
}
