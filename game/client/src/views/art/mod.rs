//! Every picture that the game draws, looked up once.

mod arenas;
mod arrows;
mod cards;
mod cues;
mod doors;
mod fixed;
mod furniture;
mod garden;
mod keycap;
mod landscape;
mod library;
mod looks;
mod outfits;
mod puppets;
mod shaders;
mod sheets;
mod skins;

use std::sync::Arc;

use hecatia_data::GameData;
use hecatia_engine::draw::{Atlas, Color, Font, Frame, Image, Strip};
use hecatia_engine::{UVec2, Vec2};
use hecatia_sim::content::{CharmLook, Content, Speaker, StoryLine};
use hecatia_sim::units::{Body, Direction, Ground, Trio};
use hecatia_sim::world::{Room, RoomType};

use super::palette;
use super::space::TILE;
use crate::Error;
use crate::profile::Outfit;
use arenas::ArenaArt;
use cards::CardArt;
use cues::CueArt;
use fixed::{
    AuraArt, EffectArt, GoalArt, GrooveArt, HudArt, IconArt, MapArt, MechanismArt, QuirkArt, RoomArt,
    RunRuleArt,
};
use garden::GardenSigns;
use hecatia_engine::draw::NineSlice;
use keycap::KeycapArt;
use library::{EncounterArt, FoeArt, SpriteLibrary, boon_sprites, item_sprites};
use outfits::{DressedArt, OutfitArt};
use puppets::PuppetArt;
use shaders::ModShaders;
use skins::{LiquidArt, RoomTypeArt};

pub use arrows::ArrowArt;
pub use cards::BossArt;
pub use furniture::FurnitureArt;
pub use landscape::LandscapeArt;
pub use looks::LookArt;
pub use sheets::SpriteSheets;
pub use skins::SkinArt;

/// The side of each corner of a panel, and of its middle.
const PANEL_CORNER: u32 = 8;

pub struct Art {
    pub font: Font,
    pub room: RoomArt,
    pub works: MechanismArt,
    pub arenas: ArenaArt,
    pub map: MapArt,
    pub skins: Vec<SkinArt>,
    /// In the order of [`RoomType::ALL`].
    pub types: Vec<RoomTypeArt>,
    pub effects: EffectArt,
    pub quirks: QuirkArt,
    pub cards: CardArt,
    pub goals: GoalArt,
    pub run_rules: RunRuleArt,
    pub trios: fixed::TrioArt,
    pub garden: GardenSigns,
    pub icons: IconArt,
    pub auras: AuraArt,
    pub hud: HudArt,
    pub groove: GrooveArt,
    /// In the order of [`CharmLook::ALL`].
    looks: Vec<LookArt>,
    pub cues: CueArt,
    pub arrows: ArrowArt,
    pub bodies: Trio<BodyArt>,
    pub outfits: OutfitArt,
    pub puppets: PuppetArt,
    /// In the order of the content's foes.
    pub foes: Vec<FoeArt>,
    /// In the order of the content's hazards.
    pub hazards: Vec<FoeArt>,
    /// In the order of the content's items.
    pub items: Vec<Frame>,
    /// In the order of the content's boons.
    pub boons: Vec<Frame>,
    /// In the order of the content's charms.
    pub charms: Vec<Frame>,
    pub encounters: EncounterArt,
    /// In the order of the story's speakers.
    pub portraits: Vec<PortraitArt>,
    pub panel: NineSlice,
    pub shaders: ModShaders,
    pub keycap: KeycapArt,
    /// A white pool of light, 64 pixels across.
    pub glow: Frame,
    /// The light that a tile of lava throws on the floor around it.
    pub lava_light: Frame,
    pub title: Option<Frame>,
    /// The true ending's picture, which is loaded when the title's is.
    pub ending: Option<Frame>,
    /// The content that `foes`, `items` and `boons` were looked up for.
    content: Arc<Content>,
    library: SpriteLibrary,
}

pub struct BodyArt {
    /// In the order of [`Direction::ALL`].
    pub poses: Vec<BodyPoseArt>,
    pub cheer: Strip,
    pub orb: Strip,
    pub planet: Frame,
    pub shot: Strip,
    pub portrait: Strip,
    /// This body's third of the bomb picture, at the canvas's own size.
    pub bomb: Frame,
}

pub struct PortraitArt {
    pub title: String,
    /// Which of Hecatia's bodies the speaker is, if any.
    pub body: Option<Body>,
    pub bust: Frame,
    /// Each is drawn over the bust. They are in the order of [`StoryLine::MOODS`].
    pub moods: Vec<Frame>,
}

#[derive(Clone)]
pub struct BodyPoseArt {
    pub idle: Strip,
    pub step: Strip,
    pub hurt: Frame,
}

impl Art {
    /// Adds the pictures to `atlas`. A sprite that the code or `data` names must exist.
    pub fn new(atlas: &mut Atlas, data: &GameData, with_title: bool) -> Result<Self, Error> {
        let GameData { content, generator, .. } = data;
        let font = Font::builtin(atlas)?;
        let glow = atlas.add(&paint_glow(Color::WHITE), Vec2::splat(32.0))?;
        let lava_light = atlas.add(&paint_glow(palette::FIRE.faded(0.25)), Vec2::splat(32.0 - TILE / 2.0))?;
        let cues = CueArt::paint(atlas)?;
        let arrows = ArrowArt::paint(atlas)?;
        let puppets = if with_title { PuppetArt::load(atlas, data)? } else { PuppetArt::default() };
        let sheets = &mut SpriteSheets::open(atlas, data)?;

        let library = SpriteLibrary::load(sheets, content)?;
        Ok(Self {
            font,
            glow,
            lava_light,
            cues,
            arrows,
            room: RoomArt::load(sheets)?,
            works: MechanismArt::load(sheets)?,
            arenas: ArenaArt::load(sheets, generator)?,
            map: MapArt::load(sheets)?,
            skins: generator
                .skins
                .iter()
                .map(|skin| SkinArt::load(sheets, skin))
                .collect::<Result<_, _>>()?,
            types: RoomType::ALL
                .into_iter()
                .map(|kind| RoomTypeArt::load(sheets, kind, generator))
                .collect::<Result<_, _>>()?,
            effects: EffectArt::load(sheets)?,
            quirks: QuirkArt::load(sheets)?,
            cards: CardArt::load(sheets)?,
            goals: GoalArt::load(sheets)?,
            run_rules: RunRuleArt::load(sheets)?,
            trios: fixed::TrioArt::load(sheets)?,
            garden: GardenSigns::load(sheets)?,
            icons: IconArt::load(sheets)?,
            auras: AuraArt::load(sheets)?,
            items: item_sprites(content).map(|name| sheets.frame(&name)).collect::<Result<_, _>>()?,
            portraits: data
                .story
                .speakers
                .iter()
                .map(|it| PortraitArt::load(sheets, it))
                .collect::<Result<_, _>>()?,
            boons: boon_sprites(content).map(|name| sheets.frame(&name)).collect::<Result<_, _>>()?,
            hud: HudArt::load(sheets)?,
            groove: GrooveArt::load(sheets)?,
            looks: CharmLook::ALL
                .into_iter()
                .map(|look| LookArt::load(sheets, look))
                .collect::<Result<_, _>>()?,
            bodies: Trio::try_from_fn(|body| BodyArt::load(sheets, body))?,
            outfits: OutfitArt::load(sheets)?,
            puppets,
            foes: content
                .cast
                .foes
                .iter()
                .map(|foe| FoeArt::load(sheets, foe.ordinary_name()))
                .collect::<Result<_, _>>()?,
            panel: sheets.nine_slice("hud/panel", PANEL_CORNER)?,
            shaders: ModShaders::load(&data.files)?,
            keycap: KeycapArt::load(sheets)?,
            title: with_title.then(|| sheets.frame("title")).transpose()?,
            ending: with_title.then(|| sheets.frame("ending")).transpose()?,
            content: content.clone(),
            charms: library.charms(content),
            hazards: library.hazards(content),
            encounters: library.encounters(content),
            library,
        })
    }

    /// Looks up the foes, items and boons of `content` by name. Returns the former content, if it was another.
    pub fn use_content(&mut self, content: &Arc<Content>) -> Option<Arc<Content>> {
        if Arc::ptr_eq(&self.content, content) {
            return None;
        }
        self.foes = self.library.foes(content);
        self.items = self.library.items(content);
        self.boons = self.library.boons(content);
        self.hazards = self.library.hazards(content);
        self.charms = self.library.charms(content);
        self.encounters = self.library.encounters(content);
        Some(std::mem::replace(&mut self.content, content.clone()))
    }

    /// Looks up a foe whom the run's content may lack.
    pub fn foe_named(&self, name: &str) -> FoeArt {
        self.library.foe(name)
    }

    pub fn feat_icon(&self, name: &str) -> Frame {
        self.library.feat(name)
    }

    pub fn look(&self, look: CharmLook) -> LookArt {
        self.looks[look as usize]
    }

    /// Returns the named skin. The first skin stands in for none, and for one that is gone.
    pub fn skin(&self, name: &Option<String>) -> &SkinArt {
        self.skins.iter().find(|art| Some(&art.skin.name) == name.as_ref()).unwrap_or(&self.skins[0])
    }

    /// Returns the furniture of `room`, if it has a type.
    pub fn furniture(&self, room: &Room) -> Option<&FurnitureArt> {
        room.furnished_as.map(|kind| &self.skin(&room.skin).furniture[kind as usize])
    }

    /// Returns the art for the lava or the water of `room`.
    pub fn liquid(&self, room: &Room, ground: Ground) -> LiquidArt {
        let skin = self.skin(&room.skin);
        let own = room.furnished_as.and_then(|kind| self.types[kind as usize].pool);
        let usual = if ground == Ground::Lava { skin.lava } else { skin.water };
        // Kits replace the baths and the machines that such a pool belongs to, but not the racks that bleed.
        let is_replaced = ground == Ground::Water && !skin.skin.furniture.is_empty();
        own.filter(|own| own.0 == ground && !is_replaced).map_or(usual, |own| own.1)
    }
}

impl BodyArt {
    fn load(sheets: &mut SpriteSheets, body: Body) -> Result<Self, Error> {
        let name = body.name();
        let DressedArt { poses, cheer } = DressedArt::load(sheets, body, Outfit::Usual)?;
        Ok(Self {
            poses,
            cheer,
            orb: sheets.strip(&format!("{name}/orb"))?,
            planet: sheets.frame(&format!("{name}/planet"))?,
            shot: sheets.strip(&format!("shot/{name}"))?,
            portrait: sheets.strip(&format!("portrait/{name}"))?,
            bomb: sheets.frame(&format!("bomb-{name}"))?,
        })
    }

    /// Returns the frame in which the body faces the player.
    pub fn standing(&self) -> Frame {
        self.poses[Direction::Down as usize].idle.frame(0)
    }
}

impl PortraitArt {
    fn load(sheets: &mut SpriteSheets, Speaker { name, title }: &Speaker) -> Result<Self, Error> {
        let mut part = |part: &str| sheets.frame(&format!("portrait-{name}/{part}"));
        Ok(Self {
            title: title.clone(),
            body: Body::ALL.into_iter().find(|body| body.name() == name),
            bust: part("bust")?,
            moods: StoryLine::MOODS.into_iter().map(part).collect::<Result<_, _>>()?,
        })
    }
}

/// Paints a pool of light that fades in bands, as light in pixel art does.
fn paint_glow(color: Color) -> Image {
    const BANDS: f32 = 7.0;
    Image::from_fn(UVec2::splat(64), |at| {
        let nearness = (1.0 - (at.as_vec2() - 31.5).length() / 32.0).max(0.0);
        color.faded(((nearness * BANDS).ceil() / BANDS).powi(2))
    })
}
