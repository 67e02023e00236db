//! Stairs, in a row of square sectors or in the levels of the `doom` crate's traces.

use riser_check::Code::*;

use super::*;

const BUILDER: &str = "special = 217; arg0 = 1; arg1 = 8; arg2 = 8; playeruse = true;";

/// Each border faces west, and each side has a lower texture.
fn row(namespace: &str, builder: &str, sectors: &[&str]) -> String {
    let mut text =
        format!("namespace = \"{namespace}\";\nlinedef {{ v1 = 0; v2 = 1; sidefront = 0; {builder} }}\n");
    for x in 0..=sectors.len() {
        text += &format!("vertex {{ x = {0}; y = 0; }} vertex {{ x = {0}; y = 64; }}\n", 64 * x);
    }
    for (n, fields) in sectors.iter().enumerate() {
        text += &format!("sector {{ {fields} }} sidedef {{ sector = {n}; texturebottom = \"STEP\"; }}\n");
        let back = if n + 1 < sectors.len() {
            format!(" sideback = {}; twosided = true;", n + 1)
        } else {
            String::new()
        };
        for (from, to, back) in [(1, 3, ""), (3, 2, &*back), (2, 0, "")] {
            text += &format!(
                "linedef {{ v1 = {}; v2 = {}; sidefront = {n};{back} }}\n",
                2 * n + from,
                2 * n + to
            );
        }
    }
    text
}

/// Three steps that rise to 24, and a landing.
fn flight() -> String {
    let sectors = [
        "heightceiling = 200; texturefloor = \"A\"; id = 1; special = 26;",
        "heightceiling = 201; texturefloor = \"A\"; special = 27;",
        "heightceiling = 202; texturefloor = \"A\"; special = 26;",
        "heightceiling = 203; texturefloor = \"B\"; heightfloor = 32;",
    ];
    row("zdoom", BUILDER, &sectors)
}

#[rustfmt::skip]
const EDITS: &[(Code, &str, &str, &str, &str)] = &[
    (StairsNoStart, "id = 1", "id = $", "2", "1"),
    (StairsNoActivation, "playeruse", "$", "blocking", "playercross"),
    (StairsZero, "arg1 = 8", "arg1 = $", "0", "1"),
    (StairsZero, "arg2 = 8", "arg2 = $", "0", "1"),
    (StairsFlippedLine, "v1 = 5; v2 = 4; sidefront = 1; sideback = 2;", "$", "v1 = 4; v2 = 5; sidefront = 2; sideback = 1;", "v1 = 5; v2 = 4; sidefront = 1; sideback = 2;"),
    (StairsFlatChange, "202; texturefloor = \"A\"", "202; texturefloor = \"$\"", "C", "a"),
    (StairsOneSided, "sideback = 2; twosided = true", "sideback = 2; twosided = $", "false", "true"),
    (StairsTooHigh, "heightfloor = 32", "heightfloor = $", "49", "48"),
    (StairsHeadroom, "heightceiling = 201", "heightceiling = $", "79", "80"),
    (StairsMissingTexture, "sector = 1; texturebottom = \"STEP\"", "sector = 1; texturebottom = \"$\"", "-", "RISER"),
    (StairsRepeat, "playeruse = true;", "playeruse = true; repeatspecial = true; arg4 = $;", "0", "350"),
    (StairsJump, "heightceiling = 201;", "heightceiling = 201; heightfloor = $;", "17", "15"),
    (StairsUnfinished, "playeruse = true;", "playeruse = true; arg4 = $;", "10", "100"),
    (StairsSlow, "playeruse = true;", "playeruse = true; arg3 = $;", "2000", "20"),
];

fn level(bytes: impl Into<Vec<u8>>) -> Files {
    vec![("level.wad", bytes.into())]
}

pub fn cases() -> Vec<Case> {
    let traced = |name| {
        level(fs::read(format!("{}/../doom/tests/cases/{name}.wad", env!("CARGO_MANIFEST_DIR"))).unwrap())
    };
    let marked = |last| {
        let hexen_style = edited(&flight(), "special = 217", "special = 27");
        level(edited(
            &hexen_style,
            "202; texturefloor = \"A\"; special = 26",
            &format!("202; texturefloor = \"A\"; special = {last}"),
        ))
    };
    let flights = |count| {
        let pair =
            ["heightceiling = 200; id = 1;", "heightceiling = 200; special = 26;", "heightceiling = 200;"];
        level(row("hexen", &edited(BUILDER, "217", "27"), &pair.repeat(count)))
    };
    let leading_back = |is_open| {
        let back =
            format!("}} linedef {{ v1 = 2; v2 = 3; sidefront = 1; sideback = 0; twosided = {is_open}; }}");
        level(edited(&row("doom", "special = 7; id = 1;", &["id = 1;", "", ""]), "}", &back))
    };
    let edits = EDITS.iter().map(|&(code, old, new, wrong, right)| {
        (code, [wrong, right].map(|fill| level(edited(&flight(), old, &new.replace('$', fill)))))
    });
    edits
        .chain([
            (StairsMarker, [27, 26].map(marked)),
            (StairsOverflow, [40, 20].map(flights)),
            (StairsLeak, ["gz_leak", "gz_leak_harmless"].map(traced)),
            (StairsEnginesDiffer, ["doom_skip_tag", "doom_type_7"].map(traced)),
            (StairsExtraHeight, ["true", "false"].map(leading_back)),
            (StairsFork, ["gz_branch_updoom", "gz_basic_updoom"].map(traced)),
        ])
        .collect()
}

#[test]
fn each_stair_check_trips_on_its_fault_alone() {
    assert_eq!(findings(&level(flight()), playing()), []);
    assert_cases(cases());
}
