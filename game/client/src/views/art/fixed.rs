//! The sprites that the code itself names. A missing one is an error when the art loads.

use hecatia_engine::draw::Strip;

use super::sheets::SpriteSheets;
use crate::Error;

/// Declares a struct with a strip for each named sprite, and its `load`.
macro_rules! strips {
    ($name:ident { $($field:ident: $sprite:literal),* $(,)? }) => {
        pub struct $name {
            $(pub $field: Strip,)*
        }

        impl $name {
            pub(super) fn load(sheets: &mut SpriteSheets) -> Result<Self, Error> {
                Ok(Self { $($field: sheets.strip($sprite)?,)* })
            }
        }
    };
}

strips!(MechanismArt {
    key: "key",
    lock: "lock/door",
    lock_side: "lock/door-side",
    teleporter: "way/teleporter",
    landing: "way/landing",
    drop: "way/drop",
    lift: "way/lift",
    stairs: "way/stairs",
    cliff: "way/cliff",
    crack: "way/crack",
    exit: "way/exit",
    cage_back: "cage/back",
    cage_front: "cage/front",
    closet: "closet",
    trapdoor: "trapdoor",
    sigil: "sigil",
    goal: "plate/goal",
    plate: "plate/hold",
    shackle: "plate/shackle",
    gate: "gate",
    bell: "bell",
    ward: "ward",
    upgrade: "upgrade",
});

strips!(MapArt {
    key: "map/key",
    lock: "map/lock",
    switch: "map/switch",
    stone: "map/stone",
    boss: "map/boss",
    puzzle: "map/puzzle",
    camp: "map/camp",
    start: "map/start",
    exit: "map/exit",
    chest: "map/chest",
    food: "map/food",
    upgrade: "map/upgrade",
    secret: "map/secret",
    encounter: "map/encounter",
    teleporter: "map/teleporter",
    party: "map/party",
    arrow: "map/arrow",
});

strips!(RoomArt {
    lily: "water/lily",
    wall_side: "wall/side",
    wall_shadow: "wall/shadow",
    wall_gloom: "wall/gloom",
    stone: "stone/idle",
    stone_stirring: "stone/warn",
    stone_rubble: "stone/rubble",
    stone_cracks: "stone/cracks",
    stone_core: "stone/core",
    stone_buried: "stone/buried",
    host: "junko/idle",
});

strips!(EffectArt {
    foe_shot: "shot/foe",
    chain: "chain",
    dust: "fx/dust",
    spark: "fx/spark",
    poof: "fx/poof",
    petal: "fx/petal",
    slash: "fx/slash",
    heart: "fx/heart",
    shadow: "fx/shadow",
    ring: "fx/ring",
    pickup: "fx/pickup",
    aim: "fx/aim",
    warning: "fx/warning",
    warned: "fx/warned",
    alert: "fx/alert",
    critical: "fx/critical",
    block: "fx/block",
    graze: "fx/miss",
    dodge: "fx/dodge",
    blast: "fx/blast",
    wail: "fx/wail",
    flame: "fx/flame",
    bloom: "fx/bloom",
    moonbeam: "fx/moonbeam",
    door: "fx/door",
    shard: "fx/shard",
    obol: "fx/obol",
    muzzle: "fx/muzzle",
    digits: "fx/digits",
    wave: "fx/wave",
    wide_wave: "fx/wide-wave",
    note: "fx/note",
    ward: "fx/ward",
    mine: "shot/mine",
    circle: "look/circle",
});

strips!(GoalArt {
    runner: "goal/runner",
    landing: "goal/landing",
    singer: "goal/singer",
    caller: "goal/caller",
    note: "goal/note",
    verdict: "goal/verdict",
    round: "goal/round",
    track: "goal/track",
    nest: "goal/nest",
    lantern: "goal/lantern",
    flame: "goal/flame",
    moth: "goal/moth",
    cracks: "goal/cracks",
    pit: "goal/pit",
    slab: "goal/slab",
});

strips!(RunRuleArt { cherries: "rule/cherries", bomb: "rule/bomb", moon: "rule/moon" });
strips!(TrioArt {
    emblem: "trio/emblem",
    link: "trio/link",
    spikes: "trio/spikes",
    heart: "trio/heart",
    wing: "trio/wing",
    prints: "trio/prints",
});

strips!(QuirkArt {
    chest: "chest",
    asleep: "mimic/asleep",
    shield: "shield",
    gourd: "shot/gourd",
    crown: "sign/crown",
    elite_ring: "sign/elite-ring",
    eye: "sign/eye",
    dot: "sign/dot",
    arrow: "sign/arrow",
    web: "sign/web",
    wings: "sign/wings",
    mound: "sign/mound",
});

strips!(IconArt {
    stun: "icon/stun",
    blight: "icon/blight",
    bleed: "icon/bleed",
    disease: "icon/disease",
    debuff: "icon/debuff",
    buff: "icon/buff",
    moved: "icon/moved",
    stress: "icon/stress",
    affliction: "icon/affliction",
    darkness: "icon/darkness",
    deaths_door: "icon/deaths-door",
    deathblow: "icon/deathblow",
    critical: "icon/critical",
    protection: "icon/protection",
    heal: "icon/heal",
    mended: "icon/mended",
    scouting: "icon/scouting",
    hunger: "icon/hunger",
    graze: "icon/miss",
    dodge: "icon/dodge",
    groove: "icon/groove",
    health: "icon/health",
    obol: "icon/obol",
    accuracy: "icon/accuracy",
    damage: "icon/damage",
    hunted: "icon/hunted",
    bomb: "icon/bomb",
    light: "icon/light",
});

strips!(AuraArt {
    stun: "aura/stun",
    blight: "aura/blight",
    bleed: "aura/bleed",
    disease: "aura/disease",
    debuff: "aura/debuff",
    buff: "aura/buff",
    stress: "aura/stress",
    affliction: "aura/affliction",
    darkness: "aura/darkness",
    deaths_door: "aura/deaths-door",
    protection: "aura/protection",
    hunger: "aura/hunger",
});

strips!(HudArt {
    frame: "hud/frame",
    wing: "hud/wing",
    beat: "hud/beat",
    tick: "hud/tick",
    stone: "hud/stone",
});

strips!(GrooveArt { floor: "groove/floor", meter: "groove/meter", track: "groove/track" });
