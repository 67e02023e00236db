//! Players, the game's settings, and chance.

use std::collections::HashMap;

use riser_jass::{Handle, Native, natives};

use super::queue::Queue;
use crate::{Map, Player, Point, Rect, World, world::resource::Set};

const USER: Handle = Handle(0);
const COMPUTER: Handle = Handle(1);
const NO_CONTROLLER: Handle = Handle(5);
const NORMAL_DIFFICULTY: Handle = Handle(1);
/// How far the playable area reaches past the camera's bounds, along x and along y.
const CAMERA_MARGINS: [f32; 2] = [512.0, 256.0];

/// What a script has set up that belongs to no object.
#[derive(Clone, Default)]
pub struct Game {
    pub(super) max_players: u8,
    pub(super) queue: Queue,
    in_cinematic: bool,
    seed_after_cinematic: i32,
    camera_bounds: Rect,
    controllers: HashMap<Player, Handle>,
    states: HashMap<(Player, Handle), i32>,
    start_locations: HashMap<i32, Point>,
    player_starts: HashMap<Player, i32>,
}

impl Game {
    pub fn new(map: &Map) -> Self {
        let controllers = HashMap::from([(Player(0), USER)]);
        Self {
            max_players: map.info.max_players(),
            camera_bounds: map.terrain.bounds(),
            controllers,
            ..Self::default()
        }
    }

    pub(super) fn playable_area(&self) -> Rect {
        let [x, y] = CAMERA_MARGINS;
        Rect::between(self.camera_bounds.min.offset(-x, -y), self.camera_bounds.max.offset(x, y))
    }

    pub(super) fn players(&self) -> Set {
        Set((0..self.max_players).map(|number| Player(number).handle()).collect())
    }

    fn controller(&self, player: Player) -> Handle {
        self.controllers.get(&player).copied().unwrap_or(NO_CONTROLLER)
    }
}

impl World {
    /// A cinematic rolls the same dice every time, and play goes on with a seed that was drawn before it.
    fn set_cinematic_mode(&mut self, on: bool) {
        if !std::mem::replace(&mut self.game.in_cinematic, on) && on {
            self.game.seed_after_cinematic = self.random_integer(0, 1_000_000);
        }
        self.threads.reseed(if on { 0 } else { self.game.seed_after_cinematic as u64 });
    }

    pub(super) fn random_real(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.dice().f32()
    }

    pub(super) fn random_integer(&mut self, a: i32, b: i32) -> i32 {
        self.dice().i32(a.min(b)..=a.max(b))
    }
}

fn player(number: i32) -> Option<Player> {
    u8::try_from(number).ok().filter(|&number| number < Player::SLOTS).map(Player)
}

pub fn natives() -> Vec<Native<World>> {
    natives! { world: World;
        ConvertRace | ConvertAllianceType | ConvertRacePref | ConvertIGameState | ConvertFGameState
            | ConvertPlayerState | ConvertPlayerScore | ConvertPlayerGameResult | ConvertUnitState
            | ConvertAIDifficulty | ConvertGameEvent | ConvertPlayerEvent | ConvertPlayerUnitEvent
            | ConvertWidgetEvent | ConvertDialogEvent | ConvertUnitEvent | ConvertLimitOp | ConvertUnitType
            | ConvertGameSpeed | ConvertPlacement | ConvertStartLocPrio | ConvertGameDifficulty | ConvertGameType
            | ConvertMapFlag | ConvertMapVisibility | ConvertMapSetting | ConvertMapDensity | ConvertMapControl
            | ConvertPlayerColor | ConvertPlayerSlotState | ConvertVolumeGroup | ConvertCameraField
            | ConvertBlendMode | ConvertRarityControl | ConvertTexMapFlags | ConvertFogState | ConvertEffectType
            | ConvertVersion | ConvertItemType | ConvertAttackType | ConvertDamageType | ConvertWeaponType
            | ConvertSoundType | ConvertPathingType | ConvertMouseButtonType (number: i32) -> Handle =
            Handle(number as u32);

        Player(number: i32) -> Player = player(number)?;
        ConvertedPlayer(number: i32) -> Player = player(number.wrapping_sub(1))?;
        GetLocalPlayer() -> Player = Player(0);
        GetPlayerId(player: Player) -> i32 = player.0.into();
        GetConvertedPlayerId(player: Player) -> i32 = i32::from(player.0) + 1;
        GetPlayerName(player: Player) -> String = format!("Player {}", player.0 + 1);
        GetBJMaxPlayers | GetPlayerNeutralAggressive() -> i32 = world.game.max_players.into();
        GetBJPlayerNeutralVictim() -> i32 = i32::from(world.game.max_players) + 1;
        GetBJPlayerNeutralExtra() -> i32 = i32::from(world.game.max_players) + 2;
        GetPlayerNeutralPassive() -> i32 = i32::from(world.game.max_players) + 3;
        GetBJMaxPlayerSlots() -> i32 = i32::from(world.game.max_players) + 4;
        SetPlayerController(player: Player, by: Handle) = world.game.controllers.insert(player, by);
        GetPlayerController(player: Player) -> Handle = world.game.controller(player);
        GetPlayerSlotState(player: Player) -> Handle =
            Handle([USER, COMPUTER].contains(&world.game.controller(player)).into());
        SetPlayerState | SetPlayerStateBJ(player: Player, state: Handle, value: i32) =
            world.game.states.insert((player, state), value);
        GetPlayerState(player: Player, state: Handle) -> i32 = *world.game.states.get(&(player, state))?;
        AdjustPlayerStateBJ(change: i32, player: Player, state: Handle) = {
            let value = world.game.states.entry((player, state)).or_default();
            *value = value.wrapping_add(change);
        };

        DefineStartLocation(number: i32, x: f32, y: f32) = world.game.start_locations.insert(number, Point::new(x, y));
        SetPlayerStartLocation(player: Player, number: i32) = world.game.player_starts.insert(player, number);
        GetPlayerStartLocation(player: Player) -> i32 = *world.game.player_starts.get(&player)?;
        GetStartLocationX(number: i32) -> f32 = world.game.start_locations.get(&number)?.x;
        GetStartLocationY(number: i32) -> f32 = world.game.start_locations.get(&number)?.y;
        GetStartLocationLoc(number: i32) -> Point = *world.game.start_locations.get(&number)?;
        GetPlayerStartLocationLoc(player: Player) -> Point =
            *world.game.start_locations.get(world.game.player_starts.get(&player)?)?;

        GetGameDifficulty | GetDefaultDifficulty() -> Handle = NORMAL_DIFFICULTY;
        GetCameraMargin(side: i32) -> f32 = CAMERA_MARGINS[usize::from(side >= 2)];
        SetCameraBounds(x1: f32, y1: f32, x2: f32, y2: f32, _: f32, _: f32, _: f32, _: f32) =
            world.game.camera_bounds = Rect::between(Point::new(x1, y1), Point::new(x2, y2));
        GetCameraBoundMinX() -> f32 = world.game.camera_bounds.min.x;
        GetCameraBoundMinY() -> f32 = world.game.camera_bounds.min.y;
        GetCameraBoundMaxX() -> f32 = world.game.camera_bounds.max.x;
        GetCameraBoundMaxY() -> f32 = world.game.camera_bounds.max.y;

        CinematicModeBJ(on: bool, _: Handle) = world.set_cinematic_mode(on);
        CinematicModeExBJ(on: bool, _: Handle, _: f32) = world.set_cinematic_mode(on);
        SetRandomSeed(seed: i32) = world.threads.reseed(seed as u64);
        GetRandomInt(low: i32, high: i32) -> i32 = world.random_integer(low, high);
        GetRandomReal(low: f32, high: f32) -> f32 = world.random_real(low, high);
        GetRandomDirectionDeg() -> f32 = world.random_real(0.0, 360.0);
        GetRandomPercentageBJ() -> f32 = world.random_real(0.0, 100.0);
    }
}
