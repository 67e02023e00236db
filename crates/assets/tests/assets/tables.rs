use riser_assets::{Table, TableError};

const SPLATS: &str = r#"ID;PWXL;N;E
B;X3;Y3;D0
C;X1;Y1;K"Name"
C;X2;K"Scale"
C;X3;K"File"
C;X1;Y2;K"MUD1"
C;X2;K1.5
C;X3;K"mud"
C;X1;Y3;K"ASH1"
C;X3;K"ash"
E
"#;

/// The table above with some records added at its end.
fn with(records: &str) -> Table {
    Table::parse(SPLATS.replace("\nE\n", &format!("\n{records}\nE\n")).as_bytes()).unwrap()
}

fn cell(table: &Table, key: &str, column: &str) -> Option<String> {
    table.row(key)?.text(column).map(Into::into)
}

#[test]
fn rows_and_columns_are_found_in_any_case() {
    let table = with("");
    assert!(table.columns().eq([&b"Name"[..], b"Scale", b"File"]));
    assert!(table.rows().map(|row| row.key()).eq([b"MUD1", b"ASH1"]));
    assert_eq!(table.row("mud1").unwrap().number("SCALE"), Some(1.5));
    assert_eq!(cell(&table, "ASH1", "Scale"), None);
}

#[test]
fn keys_that_differ_in_case_stay_apart() {
    let table = with("C;X1;Y4;K\"mud1\"\nC;X3;K\"other\"");
    assert_eq!(["MUD1", "mud1"].map(|key| cell(&table, key, "File").unwrap()), ["mud", "other"]);
}

#[test]
fn an_omitted_coordinate_keeps_its_last_value() {
    let table = with("C;X2;Y2;K7\nC;Y3;K8\nC;X3;K9\nF;P0;Y2\nC;K10");
    let cells = [("MUD1", "Scale"), ("ASH1", "Scale"), ("ASH1", "File"), ("MUD1", "File")];
    assert_eq!(cells.map(|(key, column)| cell(&table, key, column).unwrap()), ["7", "8", "9", "10"]);
}

#[test]
fn an_error_value_empties_only_its_cell() {
    let table = with("C;X2;Y2;K#REF!;ER1C1\nC;Y3;K#VALUE!");
    assert_eq!([cell(&table, "MUD1", "Scale"), cell(&table, "ASH1", "Scale")], [None, None]);
    assert_eq!(cell(&table, "MUD1", "File").unwrap(), "mud");
}

#[test]
fn quoted_text_keeps_its_punctuation() {
    for (written, text) in
        [(r#""a;;b""#, "a;b"), (r#""a;X9""#, "a;X9"), (r#""a "b"""#, r#"a "b""#), ("\"#1\"", "#1")]
    {
        assert_eq!(cell(&with(&format!("C;K{written};Y2")), "MUD1", "File").unwrap(), text);
    }
}

#[test]
fn numbers_are_read_as_spreadsheets_write_them() {
    for (written, number) in
        [("TRUE", Some(1.0)), ("\" 2 \"", Some(2.0)), ("5E-1", Some(0.5)), ("\"-\"", None)]
    {
        assert_eq!(with(&format!("C;X2;K{written}")).row("ASH1").unwrap().number("Scale"), number);
    }
}

#[test]
fn the_way_a_file_was_saved_does_not_matter() {
    let marked = format!("\u{feff}{SPLATS}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [SPLATS.to_lowercase(), SPLATS.replace('\n', " \r\n"), SPLATS.replace('\n', "\r"), marked];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(cell(&Table::parse(&bytes).unwrap(), "ASH1", "File").unwrap(), "ash");
    }
}

#[test]
fn legacy_bytes_are_kept() {
    let table = Table::parse(b"ID;P\nC;X1;Y1;KName\nC;Y4000000000;K\"\xcc\xf9\"").unwrap();
    assert_eq!(table.rows().next().unwrap().key(), b"\xcc\xf9");
}

#[test]
fn faults_are_named() {
    let error = |text: &str| Table::parse(text.as_bytes()).unwrap_err();
    assert_eq!(error("Name,Scale"), TableError::Unrecognised);
    assert_eq!(error("ID;P\r\nC;Xa;K1").to_string(), "line 2: `Xa` is not a row or column number");
    assert_eq!(error(&SPLATS[..SPLATS.find("C;X1;Y3").unwrap()]), TableError::CutOff { row: 2, declared: 3 });
}
