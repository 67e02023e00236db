//! The game's constants and the library's variables, for scripts that run without the user's own.

use riser_jass::{Handle, Kind, Native, Value, Variable, natives};

use crate::{
    ObjectId, Player, World,
    world::{resource::Set, trigger::event},
};

/// Each list counts up from 0.
const INTEGER_LISTS: [&str; 4] = [
    "bj_ELEVATOR_WALL_TYPE_ALL bj_ELEVATOR_WALL_TYPE_EAST bj_ELEVATOR_WALL_TYPE_NORTH bj_ELEVATOR_WALL_TYPE_SOUTH
     bj_ELEVATOR_WALL_TYPE_WEST",
    "bj_GATEOPERATION_CLOSE bj_GATEOPERATION_OPEN bj_GATEOPERATION_DESTROY",
    "bj_TIMETYPE_ADD bj_TIMETYPE_SET bj_TIMETYPE_SUB",
    "CAMERA_MARGIN_LEFT CAMERA_MARGIN_RIGHT CAMERA_MARGIN_TOP CAMERA_MARGIN_BOTTOM",
];
const HANDLE_LISTS: [&str; 6] = [
    "MAP_CONTROL_USER MAP_CONTROL_COMPUTER MAP_CONTROL_RESCUABLE MAP_CONTROL_NEUTRAL MAP_CONTROL_CREEP MAP_CONTROL_NONE",
    "MAP_DIFFICULTY_EASY MAP_DIFFICULTY_NORMAL MAP_DIFFICULTY_HARD MAP_DIFFICULTY_INSANE",
    "PLAYER_SLOT_STATE_EMPTY PLAYER_SLOT_STATE_PLAYING PLAYER_SLOT_STATE_LEFT",
    "UNIT_STATE_LIFE UNIT_STATE_MAX_LIFE UNIT_STATE_MANA UNIT_STATE_MAX_MANA",
    "UNIT_TYPE_HERO UNIT_TYPE_DEAD UNIT_TYPE_STRUCTURE UNIT_TYPE_FLYING UNIT_TYPE_GROUND",
    "PATHING_TYPE_ANY PATHING_TYPE_WALKABILITY",
];
const EVENTS: [(&str, Handle); 6] = [
    ("EVENT_GAME_TIMER_EXPIRED", event::TIMER_EXPIRED),
    ("EVENT_GAME_ENTER_REGION", event::ENTER_REGION),
    ("EVENT_GAME_LEAVE_REGION", event::LEAVE_REGION),
    ("EVENT_PLAYER_UNIT_DEATH", event::PLAYER_UNIT_DEATH),
    ("EVENT_UNIT_DEATH", event::UNIT_DEATH),
    ("EVENT_WIDGET_DEATH", event::WIDGET_DEATH),
];
const IDS: [(&str, &[u8; 4]); 3] =
    [("bj_ELEVATOR_CODE01", b"DTrf"), ("bj_ELEVATOR_CODE02", b"DTrx"), ("bj_ELEVATOR_BLOCKER_CODE", b"DTep")];
const REALS: [(&str, f32); 14] = [
    ("bj_PI", std::f32::consts::PI),
    ("bj_E", std::f32::consts::E),
    ("bj_DEGTORAD", 1f32.to_radians()),
    ("bj_RADTODEG", 1f32.to_degrees()),
    ("bj_CELLWIDTH", 128.0),
    ("bj_CLIFFHEIGHT", 128.0),
    ("bj_UNIT_FACING", 270.0),
    ("bj_POLLED_WAIT_INTERVAL", 0.1),
    ("bj_POLLED_WAIT_SKIP_THRESHOLD", 2.0),
    ("bj_WAIT_FOR_COND_MIN_INTERVAL", 0.1),
    ("bj_NOTHING_SOUND_DURATION", 5.0),
    ("bj_QUEUE_DELAY_QUEST", 5.0),
    ("bj_QUEUE_DELAY_HINT", 5.0),
    ("bj_QUEUE_DELAY_SECRET", 3.0),
];
/// These count on from the map's number of players.
const AFTER_PLAYERS: [(&str, u8); 6] = [
    ("bj_MAX_PLAYERS", 0),
    ("PLAYER_NEUTRAL_AGGRESSIVE", 0),
    ("bj_PLAYER_NEUTRAL_VICTIM", 1),
    ("bj_PLAYER_NEUTRAL_EXTRA", 2),
    ("PLAYER_NEUTRAL_PASSIVE", 3),
    ("bj_MAX_PLAYER_SLOTS", 4),
];
const INTEGERS: &str = "bj_forLoopAIndex bj_forLoopAIndexEnd bj_forLoopBIndex bj_forLoopBIndexEnd";
const HANDLES: &str = "bj_lastCreatedUnit bj_lastCreatedItem bj_lastCreatedDestructable bj_lastCreatedGroup
    bj_lastCreatedHashtable bj_lastStartedTimer bj_lastPlayedSound bj_mapInitialPlayableArea bj_FORCE_ALL_PLAYERS";

pub fn declared() -> Vec<Variable> {
    let scalar = |name, kind, value| Variable { name, kind, initial: Some(Value(value)) };
    let counted = |list: &'static str, kind| {
        list.split_whitespace().zip(0..).map(move |(name, value)| scalar(name, kind, value))
    };
    let mut all = vec![
        Variable { name: "bj_FORCE_PLAYER", kind: Kind::Handle, initial: None },
        scalar("bj_MAX_INVENTORY", Kind::Integer, 6),
        scalar("bj_wantDestroyGroup", Kind::Boolean, 0),
    ];
    all.extend(INTEGER_LISTS.into_iter().flat_map(|list| counted(list, Kind::Integer)));
    all.extend(HANDLE_LISTS.into_iter().flat_map(|list| counted(list, Kind::Handle)));
    all.extend(EVENTS.map(|(name, event)| scalar(name, Kind::Handle, event.0)));
    all.extend(IDS.map(|(name, id)| scalar(name, Kind::Integer, u32::from_be_bytes(*id))));
    all.extend(REALS.map(|(name, real)| scalar(name, Kind::Real, real.to_bits())));
    all.extend(AFTER_PLAYERS.map(|(name, _)| scalar(name, Kind::Integer, 0)));
    all.extend(INTEGERS.split_whitespace().map(|name| scalar(name, Kind::Integer, 0)));
    all.extend(HANDLES.split_whitespace().map(|name| scalar(name, Kind::Handle, 0)));
    all
}

impl World {
    pub(crate) fn prepare_variables(&mut self) {
        for (name, after) in AFTER_PLAYERS {
            self.set_element(name, 0, Value((self.game.max_players + after).into()));
        }
        let (group, timer) = (self.resources.add(Set::default()), self.create_timer());
        self.remember("bj_lastCreatedGroup", group);
        self.remember("bj_lastStartedTimer", timer);
    }

    pub(super) fn variable(&self, name: &str) -> Value {
        self.program.global(name).map_or(Value::NULL, |global| self.memory.get(global, 0))
    }

    pub(super) fn recall(&self, name: &str) -> Handle {
        Handle(self.variable(name).0)
    }

    pub(super) fn remember(&mut self, name: &str, handle: Handle) -> Handle {
        self.set_element(name, 0, Value(handle.0));
        handle
    }

    pub(super) fn remember_object(&mut self, name: &str, id: ObjectId) -> Handle {
        self.remember(name, self.object(id).handle)
    }

    fn set_element(&mut self, name: &str, index: i32, value: Value) {
        if let Some(global) = self.program.global(name) {
            self.memory.set(global, index, value);
        }
    }

    fn init_library(&mut self) {
        for player in (0..self.game.max_players + 4).map(Player) {
            let force = self.resources.add(Set(vec![player.handle()]));
            self.set_element("bj_FORCE_PLAYER", player.0.into(), Value(force.0));
        }
        let (everyone, area) =
            (self.resources.add(self.game.players()), self.resources.add(self.game.playable_area()));
        self.remember("bj_FORCE_ALL_PLAYERS", everyone);
        self.remember("bj_mapInitialPlayableArea", area);
    }
}

pub fn natives() -> Vec<Native<World>> {
    natives! { world: World;
        InitBlizzard() = world.init_library();
        GetForLoopIndexA() -> i32 = world.variable("bj_forLoopAIndex").integer();
        GetForLoopIndexB() -> i32 = world.variable("bj_forLoopBIndex").integer();
        GetLastCreatedUnit() -> Handle = world.recall("bj_lastCreatedUnit");
        GetLastCreatedItem() -> Handle = world.recall("bj_lastCreatedItem");
        GetLastCreatedDestructable() -> Handle = world.recall("bj_lastCreatedDestructable");
        GetLastCreatedGroup() -> Set = world.resources.get(world.recall("bj_lastCreatedGroup")).cloned()?;
        GetLastCreatedTimerBJ() -> Handle = world.recall("bj_lastStartedTimer");
        GetLastPlayedSound() -> Handle = world.recall("bj_lastPlayedSound");
        GetPlayersAll() -> Handle = world.recall("bj_FORCE_ALL_PLAYERS");
        GetPlayableMapRect() -> Handle = world.recall("bj_mapInitialPlayableArea");
        GetLastCreatedHashtableBJ() -> Handle = world.recall("bj_lastCreatedHashtable");
        InitHashtableBJ() -> Handle = {
            let table = world.memory.create_hashtable();
            world.remember("bj_lastCreatedHashtable", table)
        };
    }
}
