//! Every picture that the game draws, looked up once.

use hecatia_engine::draw::{Atlas, Color, Font, Frame, Image, Strip};
use hecatia_engine::{UVec2, Vec2};

use super::palette;
use super::sheets::Sheets;
use super::skins::{Liquid, SkinArt, TypeArt};
use super::space::TILE;
use super::stage::CueArt;
use super::widgets::{Keycap, NineSlice};
use crate::Error;
use crate::storage;
use hecatia_sim::content::{Content, FoeClass, Speaker, StoryLine};
use hecatia_sim::units::{Body, Direction, Ground, Trio};
use hecatia_sim::world::{Room, RoomType};

/// Declares a struct of strips, each with the name of its sprite, and how to load it.
macro_rules! strips {
    ($name:ident { $($field:ident: $sprite:literal),* $(,)? }) => {
        pub struct $name {
            $(pub $field: Strip,)*
        }

        impl $name {
            fn load(sheets: &mut Sheets) -> Result<Self, Error> {
                Ok(Self { $($field: sheets.strip($sprite)?,)* })
            }
        }
    };
}

strips!(WorksArt {
    key: "key",
    lock: "lock/door",
    lock_side: "lock/door-side",
    switch: "switch",
    teleporter: "way/teleporter",
    landing: "way/landing",
    drop: "way/drop",
    lift: "way/lift",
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
    teleporter: "map/teleporter",
    party: "map/party",
    arrow: "map/arrow",
});

strips!(RoomArt {
    lily: "water/lily",
    wall_shadow: "wall/shadow",
    door_steps: "door/steps",
    door_bars: "door/bars",
    door_bars_side: "door/bars-side",
    stone: "stone/idle",
    stone_stirring: "stone/warn",
    stone_rubble: "stone/rubble",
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
    aim: "fx/aim",
    warning: "fx/warning",
    alert: "fx/alert",
    critical: "fx/critical",
    block: "fx/block",
    miss: "fx/miss",
    dodge: "fx/dodge",
    blast: "fx/blast",
    wail: "fx/wail",
    flame: "fx/flame",
    bloom: "fx/bloom",
    moonbeam: "fx/moonbeam",
    door: "fx/door",
});

strips!(QuirkArt { chest: "chest", asleep: "mimic/asleep", shield: "shield", gourd: "shot/gourd" });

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
    miss: "icon/miss",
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

pub struct Art {
    pub font: Font,
    pub room: RoomArt,
    pub works: WorksArt,
    pub map: MapArt,
    pub skins: Vec<SkinArt>,
    /// In the order of [`RoomType::ALL`].
    pub types: Vec<TypeArt>,
    pub effects: EffectArt,
    pub quirks: QuirkArt,
    pub icons: IconArt,
    pub auras: AuraArt,
    pub hud: HudArt,
    pub cues: CueArt,
    pub bodies: Trio<BodyArt>,
    /// In the order of the content's foes.
    pub foes: Vec<FoeArt>,
    /// In the order of the content's items.
    pub items: Vec<Frame>,
    /// In the order of the content's boons.
    pub boons: Vec<Frame>,
    /// In the order of the story's speakers.
    pub portraits: Vec<Portrait>,
    pub panel: NineSlice,
    pub keycap: Keycap,
    /// A white pool of light, 64 pixels across.
    pub glow: Frame,
    /// The light that a tile of lava throws on the floor around it.
    pub lava_light: Frame,
    pub title: Option<Frame>,
}

pub struct BodyArt {
    /// In the order of [`Direction::ALL`].
    pub poses: Vec<Poses>,
    pub cheer: Strip,
    pub orb: Strip,
    pub planet: Frame,
    pub shot: Strip,
    pub portrait: Strip,
    /// Her third of the bomb picture, at the canvas's own size.
    pub bomb: Frame,
}

pub struct Portrait {
    pub title: String,
    /// None unless she is Hecatia.
    pub body: Option<Body>,
    pub bust: Frame,
    /// Each is drawn over the bust. They are in the order of [`StoryLine::MOODS`].
    pub moods: Vec<Frame>,
}

pub struct Poses {
    pub idle: Strip,
    pub step: Strip,
    pub hurt: Frame,
}

pub struct FoeArt {
    pub idle: Strip,
    pub warn: Strip,
    pub attack: Strip,
    pub down: Strip,
}

impl Art {
    pub fn load(atlas: &mut Atlas, content: &Content, with_title: bool) -> Result<Self, Error> {
        let recipes = storage::recipes()?;
        let font = Font::builtin(atlas)?;
        let glow = atlas.add(&paint_glow(Color::WHITE), Vec2::splat(32.0))?;
        let lava_light = atlas.add(&paint_glow(palette::FIRE.faded(0.25)), Vec2::splat(32.0 - TILE / 2.0))?;
        let cues = CueArt::paint(atlas)?;
        let sheets = &mut Sheets::open(atlas)?;
        Ok(Self {
            font,
            glow,
            lava_light,
            cues,
            room: RoomArt::load(sheets)?,
            works: WorksArt::load(sheets)?,
            map: MapArt::load(sheets)?,
            skins: recipes.skins.iter().map(|skin| SkinArt::load(sheets, skin)).collect::<Result<_, _>>()?,
            types: RoomType::ALL
                .into_iter()
                .map(|kind| TypeArt::load(sheets, kind, recipes))
                .collect::<Result<_, _>>()?,
            effects: EffectArt::load(sheets)?,
            quirks: QuirkArt::load(sheets)?,
            icons: IconArt::load(sheets)?,
            auras: AuraArt::load(sheets)?,
            items: content
                .items
                .items
                .iter()
                .map(|item| sheets.frame(&format!("item/{}", item.name)))
                .collect::<Result<_, _>>()?,
            portraits: storage::story()?
                .speakers
                .iter()
                .map(|it| Portrait::load(sheets, it))
                .collect::<Result<_, _>>()?,
            boons: content
                .effects
                .boons
                .iter()
                .map(|boon| sheets.frame(&format!("boon/{}", boon.name)))
                .collect::<Result<_, _>>()?,
            hud: HudArt::load(sheets)?,
            bodies: Trio::try_from_fn(|body| BodyArt::load(sheets, body))?,
            foes: content
                .cast
                .foes
                .iter()
                .map(|class| FoeArt::load(sheets, class))
                .collect::<Result<_, _>>()?,
            panel: NineSlice::load(sheets)?,
            keycap: Keycap::load(sheets)?,
            title: with_title.then(|| sheets.frame("title")).transpose()?,
        })
    }

    /// A room that names none has the first.
    pub fn skin(&self, name: &Option<String>) -> &SkinArt {
        self.skins.iter().find(|art| Some(&art.skin.name) == name.as_ref()).unwrap_or(&self.skins[0])
    }

    /// What the lava or the water of `room` is drawn as.
    pub fn liquid(&self, room: &Room, ground: Ground) -> Liquid {
        let (skin, own) =
            (self.skin(&room.skin), room.furnished_as.and_then(|kind| self.types[kind as usize].pool));
        let usual = if ground == Ground::Lava { skin.lava } else { skin.water };
        own.filter(|own| own.0 == ground).map_or(usual, |own| own.1)
    }
}

impl BodyArt {
    fn load(sheets: &mut Sheets, body: Body) -> Result<Self, Error> {
        let name = body.name();
        let poses = |direction: Direction| {
            let mut pose = |pose| sheets.strip(&format!("{name}/{}/{pose}", direction.name()));
            Ok(Poses { idle: pose("idle")?, step: pose("step")?, hurt: pose("hurt")?.frame(0) })
        };
        Ok(Self {
            poses: Direction::ALL.into_iter().map(poses).collect::<Result<_, Error>>()?,
            cheer: sheets.strip(&format!("{name}/cheer"))?,
            orb: sheets.strip(&format!("{name}/orb"))?,
            planet: sheets.frame(&format!("{name}/planet"))?,
            shot: sheets.strip(&format!("shot/{name}"))?,
            portrait: sheets.strip(&format!("portrait/{name}"))?,
            bomb: sheets.frame(&format!("bomb-{name}"))?,
        })
    }

    /// Facing the player.
    pub fn standing(&self) -> Frame {
        self.poses[Direction::Down as usize].idle.frame(0)
    }
}

impl Portrait {
    fn load(sheets: &mut Sheets, Speaker { name, title }: &Speaker) -> Result<Self, Error> {
        let mut part = |part: &str| sheets.frame(&format!("portrait-{name}/{part}"));
        Ok(Self {
            title: title.clone(),
            body: Body::ALL.into_iter().find(|body| body.name() == name),
            bust: part("bust")?,
            moods: StoryLine::MOODS.into_iter().map(part).collect::<Result<_, _>>()?,
        })
    }
}

impl FoeArt {
    fn load(sheets: &mut Sheets, class: &FoeClass) -> Result<Self, Error> {
        let mut pose = |pose| sheets.strip(&format!("{}/{pose}", class.name));
        let (idle, warn) = (pose("idle")?, pose("warn")?);
        Ok(Self { idle, warn, attack: pose("attack").unwrap_or(warn), down: pose("down").unwrap_or(idle) })
    }
}

/// It falls off in bands, as pixel art's light does.
fn paint_glow(color: Color) -> Image {
    const BANDS: f32 = 7.0;
    Image::from_fn(UVec2::splat(64), |at| {
        let nearness = (1.0 - (at.as_vec2() - 31.5).length() / 32.0).max(0.0);
        color.faded(((nearness * BANDS).ceil() / BANDS).powi(2))
    })
}
