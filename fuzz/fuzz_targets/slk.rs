//! Reads every cell of a table.

#![no_main]

use riser_assets::Table;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(table) = Table::parse(bytes) else { return };
    for row in table.rows() {
        for column in table.columns() {
            std::hint::black_box((row.text(column), row.number(column)));
        }
    }
});
