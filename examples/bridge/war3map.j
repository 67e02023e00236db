// Two banks, a gap, and a bridge of six elevator decks in two halves.
// A plate on each bank raises its own half. The wall between the halves opens once both are up.

globals
    constant integer WEST = 0
    constant integer EAST = 1

    // Three decks for each half, from north to south.
    destructable array deck
    destructable array plate
    rect array runes
    boolean array raised

    trigger gg_trg_West_Plate = null
    trigger gg_trg_East_Plate = null
    sound click = null
    sound rumble = null
endglobals

function OuterSide takes integer half returns integer
    if half == WEST then
        return bj_ELEVATOR_WALL_TYPE_WEST
    endif
    return bj_ELEVATOR_WALL_TYPE_EAST
endfunction

function SetLevel takes integer half, integer level returns nothing
    call ChangeElevatorHeight(deck[3 * half], level)
    call ChangeElevatorHeight(deck[3 * half + 1], level)
    call ChangeElevatorHeight(deck[3 * half + 2], level)
endfunction

function SetWalls takes integer half, integer side, boolean open returns nothing
    call ChangeElevatorWalls(open, side, deck[3 * half])
    call ChangeElevatorWalls(open, side, deck[3 * half + 1])
    call ChangeElevatorWalls(open, side, deck[3 * half + 2])
endfunction

function Raise takes integer half returns nothing
    call DisableTrigger(GetTriggeringTrigger())
    call KillDestructable(plate[half])
    call PlaySoundAtPointBJ(click, 100, GetDestructableLoc(plate[half]), 0)
    call SetDoodadAnimationRectBJ("death", 'XOmr', runes[half])
    call TriggerSleepAction(0.5)

    call SetLevel(half, 3)
    call PlaySoundBJ(rumble)
    call TriggerSleepAction(1.3)

    set raised[half] = true
    call SetWalls(half, OuterSide(half), true)
    call SetWalls(half, OuterSide(1 - half), raised[1 - half])
endfunction

function RaiseWest takes nothing returns nothing
    call Raise(WEST)
endfunction

function RaiseEast takes nothing returns nothing
    call Raise(EAST)
endfunction

function IsOurs takes nothing returns boolean
    return GetOwningPlayer(GetTriggerUnit()) == Player(0)
endfunction

function BuildHalf takes integer half, real deckX, real plateX, code action returns trigger
    local trigger stepped = CreateTrigger()
    set deck[3 * half] = CreateDestructable('DTrx', deckX, 5120, 270, 1, 0)
    set deck[3 * half + 1] = CreateDestructable('DTrx', deckX, 4864, 270, 1, 0)
    set deck[3 * half + 2] = CreateDestructable('DTrx', deckX, 4608, 270, 1, 0)
    set plate[half] = CreateDestructable('DTfx', plateX, 4864, 270, 1, 0)
    set runes[half] = Rect(plateX - 64, 4736, plateX + 64, 4992)

    call SetLevel(half, 2)
    call SetWalls(half, OuterSide(half), false)
    // Only the end decks get these: a side that two decks share is skipped.
    call SetWalls(half, bj_ELEVATOR_WALL_TYPE_NORTH, false)
    call SetWalls(half, bj_ELEVATOR_WALL_TYPE_SOUTH, false)

    call TriggerRegisterEnterRectSimple(stepped, Rect(plateX - 64, 4800, plateX + 64, 4928))
    call TriggerAddCondition(stepped, Condition(function IsOurs))
    call TriggerAddAction(stepped, action)
    return stepped
endfunction

function main takes nothing returns nothing
    call InitBlizzard()
    set click = CreateSound("Sounds\\Click.wav", false, true, true, 10, 10, "")
    set rumble = CreateSound("Sounds\\Rumble.wav", false, false, false, 10, 10, "")
    set gg_trg_West_Plate = BuildHalf(WEST, 1792, 1216, function RaiseWest)
    set gg_trg_East_Plate = BuildHalf(EAST, 2176, 2752, function RaiseEast)

    // Someone to ride each half.
    call CreateUnit(Player(0), 'hfoo', 1792, 4864, 0)
    call CreateUnit(Player(0), 'hfoo', 2176, 4736, 180)
endfunction

function config takes nothing returns nothing
    call SetPlayerController(Player(0), MAP_CONTROL_USER)
endfunction
