//! MDL as people edit and save it.

use crate::*;

#[track_caller]
fn edited(from: &str, to: &str) -> String {
    assert!(LANTERN.contains(from), "{from}");
    LANTERN.replacen(from, to, 1)
}

#[test]
fn line_ends_and_byte_order_marks_change_nothing() {
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{LANTERN}").encode_utf16().flat_map(bytes).collect();
    let files: [Vec<u8>; 6] = [
        LANTERN.replace('\n', "\r\n").into(),
        LANTERN.replace('\n', "\r").into(),
        format!("\u{feff}{LANTERN}").into(),
        format!("{LANTERN}\x1a\0\0").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for file in files {
        assert_eq!(riser_mdx::Format::of(&file), Some(riser_mdx::Format::Mdl));
        assert_eq!(clean(file), clean(LANTERN));
    }
}

#[test]
fn letter_case_changes_nothing() {
    for recase in [str::to_lowercase, str::to_uppercase] {
        let outside_quotes =
            |(index, part): (usize, &str)| if index % 2 == 0 { recase(part) } else { part.to_owned() };
        let parts: Vec<_> = LANTERN.split('"').enumerate().map(outside_quotes).collect();
        assert_eq!(clean(parts.join("\"")), clean(LANTERN));
    }
}

#[test]
fn comments_commas_and_spellings_of_numbers_change_nothing() {
    let files = [
        LANTERN.replace('\n', " // a \"note\" {\n") + "// the end",
        edited("MoveSpeed 24.5", "MoveSpeed/* 3,\n } */24.5// fast"),
        LANTERN.replace(",\n", "\n"),
        LANTERN.replace(",\n", ",,\n").replace('}', ",},"),
        LANTERN.replace(", ", ",").replace(" {", "{").replace('\t', ""),
        edited("{ 24, 0, 0 }", "{ 2.4e+001, +0, 0. }"),
        edited("{ 24, 0, 0 }", "{ 2.4E1, 0.0f, 0 }"),
        edited("static Alpha 0.5", "Alpha .5"),
        edited("Interval { 0, 1000 }", "Interval { +0, 1000.0 }"),
        edited("Translation 2 {", "Translation {"),
    ];
    for file in files {
        assert_eq!(clean(&file), clean(LANTERN), "{file}");
    }
}

#[test]
fn wrong_counts_warn_and_the_content_wins() {
    for (from, to) in [
        ("Translation 2", "Translation 3"),
        ("\tVertices 3", "\tVertices 2"),
        ("\tVertices 3", "\tVertices 4000000000"),
        ("Sequences 1", "Sequences 2"),
        ("Faces 1 3", "Faces 1 6"),
        ("Groups 2 3", "Groups 1 3"),
        ("NumBones 2", "NumBones 7"),
        ("EventTrack 1", "EventTrack 0"),
    ] {
        assert_eq!(warned(edited(from, to), &["the count is given as"]), clean(LANTERN));
    }
}

#[test]
fn names_keep_their_bytes_in_any_encoding() {
    for name in [b"\xb5\xc6\xc1\xfd\x5c".as_slice(), b"\xd4\xee\xed\xe0\xf0\xfc", "Фонарь // {".as_bytes()]
    {
        let document = clean([b"Bone \"", name, b"\" {} PivotPoints { { 0, 0, 0 } }"].concat());
        assert_eq!(clean(document.to_mdx()).bones[0].node.name.as_bytes(), name);
        assert_eq!(clean(document.to_mdl().text).bones[0].node.name.as_bytes(), name);
    }
}

#[test]
fn non_numbers_are_read_as_c_libraries_write_them() {
    let speed = |text| clean(edited("24.5", text)).sequences[0].move_speed;
    for nan in ["1.#QNAN", "-1.#IND00", "1.#SNAN0", "nan", "-nan(ind)", "NaN"] {
        assert!(speed(nan).is_nan(), "{nan}");
    }
    assert_eq!(["1.#INF00", "-inf"].map(speed), [f32::INFINITY, f32::NEG_INFINITY]);
}

#[test]
fn an_error_shows_line_column_and_source() {
    let expected = "line 13, column 16: expected a keyword or `}`, found `5`; if that is a decimal comma, write a point \
                    instead\n    MoveSpeed 24,5,\n                 ^";
    for line_end in ["\n", "\r\n", "\r"] {
        refused(edited("24.5", "24,5").replace('\n', line_end), expected);
    }
}

#[test]
fn ambiguous_text_is_refused_with_its_cause() {
    for (from, to, message) in [
        ("{ 24, 0, 0 }", "{ 24,5, 0, 0 }", "decimal comma"),
        ("0: 3,", "0: 3,5,", "decimal comma"),
        ("{ 24, 0, 0 }", "{ 24, 0 }", "expected a number, found `}`"),
        ("24.5", "24.5.1", "found `24.5.1`"),
        ("{ 0, 1, 2 }", "{ 0, 1, 70000 }", "from 0 to 65535"),
        ("Chain\"", &format!("{}\"", "n".repeat(100)), "100 bytes long, but its field holds 80"),
        ("Chain\"", "Chain", "quote is never closed"),
        ("Rotation },\n}", "Rotation },", "is a `}` missing?"),
        ("Geoset {", "Geoset", "expected `{`"),
        ("BoundsRadius 20,\n}", "BoundsRadius 20,", "`{` is never closed"),
        ("GeosetId 0,\n}", "GeosetId 0,\n}}", "closes nothing"),
        ("Geoset {", "/* Geoset {", "comment is never closed"),
        ("Transparent", "Transperent", "one of None, Transparent"),
        ("Linear", "Linaer", "one of DontInterp, Linear"),
    ] {
        refused(edited(from, to), message);
    }
    refused(&LANTERN[..LANTERN.find("Normals").unwrap()], "cut off");
    refused("// nothing\n", "empty");
}

#[test]
fn no_cut_before_the_pivots_passes_in_silence() {
    for length in LANTERN.find("Model").unwrap() + 1..LANTERN.find("PivotPoints").unwrap() + 20 {
        let outcome = Document::read(&LANTERN.as_bytes()[..length]);
        assert!(outcome.map_or(true, |parsed| !parsed.warnings.is_empty()), "{length}");
    }
}

#[test]
fn what_is_skipped_is_reported() {
    for (from, to, message) in [
        ("MaterialID 0,", "LevelOfDetail 0, MaterialID 0,", "`LevelOfDetail` is not a keyword"),
        ("MaterialID 0,", "Tangents 1 { { 0, 0, 0, 1 } } MaterialID 0,", "`Tangents` is not a keyword"),
        ("Geoset {", "BindPose { Matrices 0 { \"}\" } }\nGeoset {", "`BindPose` is not a block"),
        ("Geoset {", "2 + 2 = 4\nmore notes, here\nGeoset {", "outside any block"),
        ("static TextureID 0,", "static TextureID 0 <= 0, static TextureID 5 <= 1,", "only texture slot 0"),
        ("1000: { 0, 0, 4 },", "1000: { 0, 0, 4 }, InTan { 1, 1, 1 },", "does not use"),
        ("1000: {", "999.9: {", "rounded to 1000"),
        ("InTan 0,", "", "lack `InTan` or `OutTan`"),
        ("Translation 2", "Translation 0 {} Translation 2", "second `Translation` track"),
        ("Omnidirectional,", "static Visibility 0,", "can only be a track"),
    ] {
        assert_eq!(warned(edited(from, to), &[message]), clean(LANTERN));
    }
}
