//! The shapes of sectors, checked by their areas.

use riser_doom::{SectorId, Vertex, Wad};

/// The area of each ring of a sector with these lines, which run from one point to another.
fn areas(lines: &[[i32; 4]]) -> Vec<f64> {
    let mut text = String::from("namespace = \"zdoom\"; sector { } sidedef { sector = 0; }");
    for (n, [x0, y0, x1, y1]) in lines.iter().enumerate() {
        text += &format!("vertex {{ x = {x0}; y = {y0}; }} vertex {{ x = {x1}; y = {y1}; }}");
        text += &format!("linedef {{ v1 = {}; v2 = {}; sidefront = 0; }}", 2 * n, 2 * n + 1);
    }
    let area = |ring: &Vec<Vertex>| {
        let edges = ring.iter().zip(ring.iter().cycle().skip(1));
        edges.map(|(a, b)| a.y * b.x - a.x * b.y).sum::<f64>() / 2.0
    };
    Wad::read(text).unwrap().level("MAP01").unwrap().outline(SectorId(0)).iter().map(area).collect()
}

const SQUARE: [[i32; 4]; 4] = [[0, 0, 0, 8], [0, 8, 8, 8], [8, 8, 8, 0], [8, 0, 0, 0]];

#[test]
fn a_hole_is_a_ring_that_runs_the_other_way() {
    let pillar = [[2, 2, 4, 2], [4, 2, 2, 4], [2, 4, 2, 2]];
    assert_eq!(areas(&[SQUARE.as_slice(), &pillar].concat()), [64.0, -2.0]);
}

#[test]
fn any_one_missing_line_is_bridged() {
    for missing in 0..4 {
        let mut lines = SQUARE.to_vec();
        lines.remove(missing);
        assert_eq!(areas(&lines), [64.0]);
    }
}
