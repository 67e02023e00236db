//! `info` and `pose`.

use serde_json::json;

use super::*;

#[test]
fn info_tells_each_kind_of_file_by_its_content() {
    let desk = Desk::new()
        .with("a.txt", plain_square())
        .with("b.txt", dot([0; 3]))
        .with("c.txt", archive(&[("x.j", b"12345")]))
        .with("d.txt", "hello");
    let model = desk.json("info a.txt");
    assert_eq!(
        (&model["format"], &model["counts"]["triangles"], &model["sequences"][0]["end"]),
        (&json!("MDL"), &json!(2), &json!(1000))
    );
    assert!(desk.ok("info b.txt").text().starts_with("b.txt: texture, TGA"));
    assert!(
        desk.json("info c.txt")["files"]
            .as_array()
            .unwrap()
            .contains(&json!({"name": "x.j", "size": 5, "named": true}))
    );
    desk.refuses("info d.txt", "d.txt: not a Warcraft III model");
}

#[test]
fn names_cannot_send_control_codes_to_the_terminal() {
    let desk = Desk::new().with("a.mdl", plain_square().replace("Stand", "St\u{1b}[2Jand"));
    assert!(
        ["info", "pose"]
            .iter()
            .all(|command| desk.ok(&format!("{command} a.mdl")).text().contains("St\u{fffd}[2Jand"))
    );
}

#[test]
fn pose_lists_nodes_attachment_points_and_events() {
    let parts = r#"Attachment "Head Ref" { Parent 0, Visibility { DontInterp, 0: 0 } } EventObject "SNDxSTEP" { Parent 0, EventTrack { 100, 600 } }"#;
    let desk = Desk::new()
        .with("a.mdl", square(STAND, "Translation { Linear, 0: { 0, 0, 0 }, 1000: { 0, 0, 1000 } }", parts));
    let pose = desk.json("pose a.mdl --time 250");
    assert_eq!(
        (&pose["nodes"][1]["parent"], &pose["nodes"][1]["position"]),
        (&json!(0), &json!([0.0, 0.0, 250.0]))
    );
    assert_eq!(
        pose["attachments"],
        json!([{"id": 1, "name": "Head Ref", "position": [0.0, 0.0, 250.0], "visible": false}])
    );
    let events: Vec<_> = (pose["events"].as_array().unwrap().iter())
        .map(|it| json!([it["time"], it["position"][2].as_f64().unwrap().round(), it["fired"]]))
        .collect();
    assert_eq!(events, [json!([100, 100.0, true]), json!([600, 600.0, false])]);
    assert!(
        desk.ok("pose a.mdl --time 250").text().contains("Head Ref       0.00      0.00    250.00  hidden")
    );
}
