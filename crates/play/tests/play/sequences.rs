use super::*;

const SLIDER: &str = r#"Bone "b" { Translation { Linear, 1000: { 0, 0, 0 }, 2000: { 100, 0, 0 }, 3000: { 0, 0, 0 }, 4000: { 0, 1000, 0 } } }"#;

/// A model with a one-second sequence for each name. What follows `|` in a name is added to its block.
fn cast(names: &[&str]) -> Instance {
    let anims = names.iter().zip((0..).step_by(2000)).map(|(entry, start)| {
        let (name, more) = entry.split_once('|').unwrap_or((entry, ""));
        format!(r#"Anim "{name}" {{ Interval {{ {start}, {} }}, {more} }}"#, start + 1000)
    });
    instance_of(&document(&format!("Sequences {{ {} }}", anims.collect::<String>())), Rules::GAME)
}

fn playing(instance: &Instance) -> &str {
    &instance.model().sequences()[instance.sequence().unwrap().index()].name
}

/// What plays half-way through each of the next seconds.
fn programme(instance: &mut Instance, seconds: usize) -> Vec<String> {
    let steps = std::iter::once(500).chain(std::iter::repeat(1000)).take(seconds);
    steps.map(|step| (instance.step(ms(step)), playing(instance).to_owned()).1).collect()
}

fn answer(names: &[&str], request: &str) -> Option<String> {
    let mut instance = cast(names);
    instance.play(Tags::of(request)).map(|_| playing(&instance).to_owned())
}

#[test]
fn a_loop_keeps_the_remainder() {
    let mut instance = standing(SLIDER);
    instance.step(ms(3250));
    assert_eq!((instance.time(), instance.is_finished()), (ms(250), false));
    close(place(instance.pose(None), "b"), [25.0, 0.0, 0.0]);
    close(place(at(&mut instance, 2100), "b"), [10.0, 0.0, 0.0]);
    instance.seek_before(ms(100), ms(100), ms(300));
    assert_eq!(instance.time(), ms(800));
}

#[test]
fn a_non_looping_sequence_holds_its_end() {
    for (rules, held) in BOTH.into_iter().zip([1000.0, 999.0]) {
        let mut instance = standing_by(rules, SLIDER);
        instance.play(DEATH);
        instance.step(ms(5000));
        assert!(instance.is_finished() && !instance.is_hidden());
        close(place(instance.pose(None), "b"), [0.0, held, 0.0]);
        close(place(at(&mut instance, 9000), "b"), [0.0, held, 0.0]);
        close(place(at(&mut instance, 1000), "b"), [0.0, 1000.0, 0.0]);
    }
}

#[test]
fn each_loop_mode_decides_what_follows_the_end() {
    for (looping, first, expected) in [
        (Looping::Never, STAND, (STAND, 1000, false)),
        (Looping::Always, DEATH, (DEATH, 200, false)),
        (Looping::HideWhenDone, STAND, (STAND, 1000, true)),
        (Looping::NextSequence, STAND, (DEATH, 200, false)),
        (Looping::NextSequence, DEATH, (STAND, 200, false)),
    ] {
        let mut instance = standing("");
        instance.set_looping(looping);
        instance.play(first);
        assert!(!instance.is_hidden());
        instance.step(ms(1200));
        assert_eq!(
            (instance.sequence().unwrap(), instance.time().as_millis(), instance.is_hidden()),
            expected,
            "{looping:?}"
        );
    }
}

#[test]
fn empty_sequences_and_none_at_all_hold_still() {
    for looping in [Looping::AsAuthored, Looping::NextSequence] {
        let mut instance = instance_of(
            &document(r#"Sequences { Anim "a" { Interval { 5, 5 } } Anim "b" { Interval { 9, 2 } } }"#),
            Rules::GAME,
        );
        instance.set_looping(looping);
        instance.play(STAND);
        instance.step(ms(1000));
        assert_eq!((instance.time(), instance.is_finished()), (ms(0), looping == Looping::AsAuthored));
    }
    let mut bare = cast(&[]);
    assert_eq!((bare.play(STAND), bare.play(Tags::of("stand"))), (None, None));
    bare.step(ms(10));
    assert_eq!(bare.sequence(), None);
}

#[test]
fn a_queued_sequence_takes_over_at_the_end() {
    let mut instance = cast(&["Stand", "Attack|NonLooping", "Walk"]);
    instance.play(Tags::of("stand"));
    ["attack", "sleep", "walk"].into_iter().for_each(|request| instance.queue(Tags::of(request)));
    assert_eq!(programme(&mut instance, 4), ["Stand", "Attack", "Walk", "Walk"]);

    instance.queue(Tags::of("walk"));
    instance.play(Tags::of("attack"));
    assert_eq!(programme(&mut instance, 2), ["Attack", "Attack"]);
    instance.queue(Tags::of("stand"));
    assert_eq!(programme(&mut instance, 1), ["Stand"]);
}

#[test]
fn a_change_of_sequence_blends_over_the_blend_time() {
    let turning = format!(
        r#"Helper "h" {{ Rotation {{ Linear, 3000: {QUARTER_Z} }} Scaling {{ Linear, 3000: {{ 3, 3, 3 }} }} }}"#
    );
    let mut instance = standing(&format!(r#"Model "m" {{ BlendTime 200 }} {SLIDER} {turning}"#));
    instance.step(ms(100));
    close(place(instance.pose(None), "b"), [10.0, 0.0, 0.0]);
    instance.step(ms(700));
    instance.set_speed(2.0);
    instance.play(DEATH);
    instance.step(ms(50));
    close(place(instance.pose(None), "b"), [40.0, 50.0, 0.0]);
    close(frame(instance.posed(), "h").x_axis, [std::f32::consts::SQRT_2, std::f32::consts::SQRT_2, 0.0]);

    // A second change starts from the blended pose.
    instance.play(STAND);
    instance.step(ms(25));
    close(place(instance.pose(None), "b"), [31.25, 37.5, 0.0]);
    instance.step(ms(125));
    close(place(instance.pose(None), "b"), [30.0, 0.0, 0.0]);
    instance.step(ms(375));
    close(place(instance.pose(None), "b"), [5.0, 0.0, 0.0]);
}

#[test]
fn names_are_read_up_to_their_first_unknown_word() {
    let ready = Tags::of("stand").with(Tags::of("ready"));
    assert_eq!(["Stand Ready - 2", "STAND,ready", "stand-Ready 1 Swim"].map(Tags::of), [ready; 3]);
    assert_eq!(Tags::of("Idle Stand"), Tags::default());
    assert_eq!(["ready stand", "stand 2", ""].map(Tags::exactly), [Some(ready), None, None]);
    assert!(ready.contains(Tags::of("ready")) && !Tags::of("ready").contains(ready));
}

#[test]
fn a_request_gets_the_best_set_of_tags() {
    let names = [
        "Stand Ready Swim",
        "Stand Ready",
        "Stand",
        "Walk Fast",
        "Walk Swim",
        "Attack Spell",
        "Spell Slam",
        "Stand Channel",
    ];
    for (request, expected) in [
        ("stand", Some("Stand")),
        ("stand ready", Some("Stand Ready")),
        ("stand swim", Some("Stand Ready Swim")),
        ("stand victory", Some("Stand")),
        // Fast outranks Swim when asked for, and so Swim is the lesser evil when neither is.
        ("walk swim fast", Some("Walk Fast")),
        ("walk", Some("Walk Swim")),
        ("spell", Some("Spell Slam")),
        ("channel", Some("Stand Channel")),
        ("death", None),
    ] {
        assert_eq!(answer(&names, request).as_deref(), expected, "{request}");
    }
    assert_eq!(
        answer(&["Stand Alternate", "Stand Work Wounded"], "stand alternate work wounded").unwrap(),
        "Stand Work Wounded"
    );
}

#[test]
fn rare_variants_come_up_by_their_rarity() {
    let mut instance =
        cast(&["Stand 1|Rarity 2", "Stand 2", "Stand 3|Rarity 7", "Stand 4", "Stand 5|Rarity 10"]);
    assert_eq!(instance.model().usual_sequence(Tags::of("stand")), Some(SequenceId(1)));
    instance.play(Tags::of("stand"));
    let played = programme(&mut instance, 20_000);
    // Rarity 7 wins rolls below 3, and rarity 2 the rest of those below 8.
    for (name, percent) in
        [("Stand 1", 5.0), ("Stand 2", 46.0), ("Stand 3", 3.0), ("Stand 4", 46.0), ("Stand 5", 0.0)]
    {
        let share = played.iter().filter(|it| *it == name).count() as f32 / 200.0;
        assert!((share - percent).abs() <= 0.12 * percent, "{name} played {share}% of the time");
    }
    assert_eq!(answer(&["Stand|Rarity 20"], "stand").unwrap(), "Stand");
}

#[test]
fn morphing_changes_the_form_that_requests_ask_for() {
    let mut instance = cast(&["Stand", "Stand Alternate", "Morph|NonLooping", "Morph Alternate|NonLooping"]);
    instance.morph();
    assert_eq!(programme(&mut instance, 3), ["Morph", "Stand Alternate", "Stand Alternate"]);
    instance.morph();
    assert_eq!(programme(&mut instance, 2), ["Morph Alternate", "Stand"]);

    let mut sudden = cast(&["Stand", "Stand Alternate"]);
    sudden.set_alternate(true);
    sudden.play(Tags::of("stand"));
    assert_eq!(playing(&sudden), "Stand Alternate");
    sudden.morph();
    assert_eq!(playing(&sudden), "Stand");
}

#[test]
fn death_is_followed_by_each_decay_and_then_holds() {
    let mut unit = cast(&["Decay Bone|NonLooping", "Death|NonLooping", "Decay Flesh|NonLooping"]);
    unit.die();
    assert_eq!(programme(&mut unit, 4), ["Death", "Decay Flesh", "Decay Bone", "Decay Bone"]);
    assert!(unit.is_finished());

    let mut building = cast(&["Death|NonLooping", "Decay|NonLooping"]);
    building.die();
    assert_eq!(programme(&mut building, 3), ["Death", "Decay", "Decay"]);
    assert!(building.is_finished());
}

#[test]
fn a_walk_keeps_pace_with_the_ground() {
    let mut instance = cast(&["Walk|MoveSpeed 200"]);
    instance.set_transform(Affine3A::from_scale(Vec3::splat(2.0)));
    assert_eq!(instance.walk(300.0), Some(SequenceId(0)));
    instance.step(ms(400));
    assert_eq!((instance.speed(), instance.time()), (0.75, ms(300)));

    let mut unrated = cast(&["Walk"]);
    unrated.walk(300.0);
    assert_eq!(unrated.speed(), 1.0);
}

#[test]
fn a_tie_is_settled_by_the_tags_that_were_not_asked_for() {
    for names in
        [["Stand Alternate Work", "Stand Alternate Fast"], ["Stand Alternate Fast", "Stand Alternate Work"]]
    {
        assert_eq!(answer(&names, "stand alternate").unwrap(), "Stand Alternate Work");
    }
}
