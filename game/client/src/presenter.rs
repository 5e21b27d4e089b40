//! Keeps the picture of a game up to date, and draws it.

use std::sync::Arc;
use std::time::Duration;

use hecatia_data::GameData;
use hecatia_engine::draw::stage::Stage;
use hecatia_engine::draw::{Atlas, Batch, Camera, Order, Sprite};
use hecatia_engine::gpu::{FrameStats, FrameTarget, StatsOverlay};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::journey::PlaceChange;
use hecatia_sim::party::EventSubject;
use hecatia_sim::session::ActivePlace;

use crate::screens::home::garden::GardenScreen;
use crate::views::art::Art;
use crate::views::captions::SoundCaptions;
use crate::views::context::DrawContext;
use crate::views::hints::HintState;
use crate::views::hud::Hud;
use crate::views::lessons::FirstSightingHints;
use crate::views::map::DesignerMap;
use crate::views::parade::ParadeView;
use crate::views::pen::Pen;
use crate::views::popups::Popups;
use crate::views::purse::Purse;
use crate::views::room::RoomView;
use crate::views::space::{FrameBeatTime, SPRITES_PER_BATCH, ZOOM};
use crate::views::speech::Speech;
use crate::views::stage::SideView;
use crate::views::stage::garden::GardenStage;
use crate::views::won_room::WonRoomView;
use crate::views::{feat_card, hints, meter, metronome, notices, transition};
use crate::{Error, Game};

/// How much of a frame to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayersToDraw {
    All,
    /// The room, side view or title picture, with no HUD, text or screens.
    WithoutOverlay,
}

pub struct Presenter {
    data: Arc<GameData>,
    pub(crate) art: Art,
    /// The atlas that the batches draw from.
    pub atlas: Arc<Atlas>,
    /// None in a side view.
    pub(crate) room: Option<RoomView>,
    pub(crate) side_view: SideView,
    parade: ParadeView,
    shows_parade: bool,
    garden: GardenStage,
    shows_garden: bool,
    hints: HintState,
    lessons: FirstSightingHints,
    popups: Popups,
    speech: Speech,
    hud: Hud,
    won_room: WonRoomView,
    pub(crate) purse: Purse,
    captions: SoundCaptions,
    /// The HUD, text and which are fixed to the screen.
    overlay: Batch,
    /// Fills the places of a room's other two batches on the title screen.
    empty: Batch,
    title: Batch,
    stats: StatsOverlay,
    clock: FrameBeatTime,
    /// The attempt and the arrival that are being shown.
    visit: Option<(u64, Option<PlaceChange>)>,
    /// The song's beat when the visit began.
    visit_began: f64,
    is_at_title: bool,
    /// Whether the art that is near this visit has been asked for.
    has_looked_ahead: bool,
}

impl Presenter {
    /// Loads the pictures of the game's own assets.
    pub fn new(game: &Game) -> Result<Self, Error> {
        Self::load(game.assets.data.clone(), game)
    }

    /// Loads the pictures of `data`. The game's runs may have other content than `data` has.
    pub fn load(data: Arc<GameData>, game: &Game) -> Result<Self, Error> {
        let mut atlas = Atlas::new();
        let art = Art::new(&mut atlas, &data, Self::needs_title(game))?;
        Self::with_art(data, game, atlas, art)
    }

    /// Returns whether `game` can ever come to the title screen.
    pub(crate) fn needs_title(game: &Game) -> bool {
        game.run.session.journey.is_some() || game.run.is_at_title
    }

    /// `art` must have been loaded from `data` into `atlas`.
    pub(crate) fn with_art(
        data: Arc<GameData>,
        game: &Game,
        mut atlas: Atlas,
        mut art: Art,
    ) -> Result<Self, Error> {
        art.font = game.assets.words.font(&mut atlas, &game.assets.data.files, &art.font)?;
        art.use_content(&game.run.session.content);
        let mut title = Batch::new(Order::AsPushed);
        title.extend(art.title.map(|picture| Sprite::new(picture, Vec2::ZERO)));
        let overlay = Batch::with_capacity(Order::AsPushed, 2 * SPRITES_PER_BATCH);
        Ok(Self {
            data,
            atlas: Arc::new(atlas),
            room: None,
            side_view: SideView::default(),
            parade: ParadeView::default(),
            shows_parade: false,
            garden: GardenStage::default(),
            shows_garden: false,
            hints: HintState::default(),
            lessons: FirstSightingHints::new(),
            popups: Popups::new(),
            speech: Speech::default(),
            hud: Hud::default(),
            won_room: WonRoomView::default(),
            purse: Purse::new(),
            captions: SoundCaptions::default(),
            overlay,
            empty: Batch::new(Order::AsPushed),
            stats: StatsOverlay::default(),
            clock: FrameBeatTime::of(&game.state()),
            visit: None,
            visit_began: 0.0,
            is_at_title: game.run.is_at_title,
            has_looked_ahead: false,
            title,
            art,
        })
    }

    /// Brings the picture up to `game`. The game's events must be cleared before the next call.
    pub fn update(&mut self, game: &Game) -> Result<(), Error> {
        let session = &game.run.session;
        let journey = session.journey.as_ref();
        let clock = FrameBeatTime::of(&game.state());
        let has_new_content = self.follow_content(game);
        self.art.wear(game.profile.outfit());
        let visit = Some((game.run.attempt, journey.map(|journey| journey.arrival)));
        if has_new_content || self.visit != visit || self.is_at_title != game.run.is_at_title {
            self.enter_place(game, clock)?;
            self.visit = visit;
        }
        let elapsed = (clock.room - self.clock.room) as f32;
        // Behind a pause the world stands quite still, so the window has nothing to draw.
        let live = clock;
        let clock =
            if game.screens.is_paused() { FrameBeatTime { song: self.clock.song, ..live } } else { live };
        self.clock = clock;
        self.is_at_title = game.run.is_at_title;

        let context = DrawContext { game: &game.state(), art: &self.art, clock };
        let overlay = &mut self.overlay;
        overlay.set_camera(Camera::default().zoom(ZOOM));
        overlay.clear();
        if !game.run.is_at_title {
            match (&session.place, &mut self.room) {
                (ActivePlace::SideView(march), _) => {
                    let heads = self.side_view.draw(march, context, elapsed, &mut self.lessons, overlay);
                    let head_of = |who| {
                        if let EventSubject::Body(body) = who { heads[body] } else { self.side_view.foe_head }
                    };
                    self.popups.draw(&mut Pen { context, batch: overlay }, head_of);
                    self.speech.draw(&mut Pen { context, batch: overlay }, -30.0, head_of);
                    self.purse.collect(context, head_of);
                }
                (ActivePlace::Room(active), Some(view)) => {
                    for &event in &active.sim.events {
                        self.hints.on_event(event, &active.sim, game.state().scheme());
                    }
                    view.draw(active, context, elapsed, overlay);

                    let head_of = |who| view.head_of(who, &active.sim);
                    self.popups.draw(&mut Pen { context, batch: overlay }, head_of);
                    self.speech.draw(&mut Pen { context, batch: overlay }, 41.0, head_of);
                    self.won_room.draw(&mut Pen { context, batch: overlay }, &active.sim);
                    self.purse.collect(context, head_of);
                }
                _ => {}
            }
            let opening = (live.song - self.visit_began) as f32;
            if let Some(journey) = journey {
                transition::draw(context, journey, opening, &mut self.hints.title, overlay);
            }
            self.hud.draw(context, overlay);
            let pen = &mut Pen { context, batch: overlay };
            self.purse.draw(pen);
            feat_card::draw(pen);
            if let Some((view, sim)) = self.room.as_ref().zip(session.sim()) {
                view.draw_dangers(sim, context, pen.batch);
            }
            if game.profile.settings.visual_metronome {
                metronome::draw(pen);
            }
            if game.profile.settings.captions {
                self.captions.draw(pen);
            }
        }
        let garden = game.screens.find::<GardenScreen>().filter(|_| game.run.parade.is_none());
        self.shows_garden = garden.is_some();
        if let Some(screen) = garden {
            self.garden.draw(screen, DrawContext { clock: live, ..context })?;
        }
        self.shows_parade = game.run.parade.is_some();
        if let Some(parade) = &game.run.parade {
            self.parade.draw(&self.data, parade, &mut Pen { context, batch: overlay })?;
        }
        if game.run.replay.is_none() {
            hints::draw(context, &mut self.hints, &mut self.lessons, overlay);
        }
        if game.profile.settings.timing_meter && game.screens.is_empty() && session.sim().is_some() {
            meter::draw(context, overlay);
        }
        let pen = &mut Pen { context: DrawContext { clock: live, ..context }, batch: overlay };
        game.screens.draw(pen);
        notices::draw(pen);
        if game.profile.shows_frame_stats {
            self.stats.draw(overlay, &self.art.font, vec2(2.0, 2.0));
        }
        self.art.shaders.finish(overlay, clock);
        Ok(())
    }

    /// Begins to decode, on other threads, the art that the party may come to next, so that no hallway waits for it.
    /// It is cheap to call after every update.
    pub fn look_ahead(&mut self, game: &Game) {
        if !std::mem::replace(&mut self.has_looked_ahead, true)
            && !game.run.is_at_title
            && let Some(journey) = &game.run.session.journey
        {
            self.side_view.themes.load_ahead(&self.data, journey);
        }
    }

    /// Switches to the session's content, and returns whether that has changed. No index into the old content may
    /// remain.
    fn follow_content(&mut self, game: &Game) -> bool {
        let content = &game.run.session.content;
        let Some(former) = self.art.use_content(content) else { return false };
        self.lessons.change_content(&former, content);
        self.captions = SoundCaptions::default();
        true
    }

    /// Sets up the room or side view that the party has entered.
    fn enter_place(&mut self, game: &Game, clock: FrameBeatTime) -> Result<(), Error> {
        let session = &game.run.session;
        if self.visit.is_none_or(|(attempt, _)| attempt != game.run.attempt) {
            self.hints = HintState::default();
        }
        self.visit_began = clock.song;
        self.clock = clock;
        self.hints.reset_line();
        self.lessons.cut_short();
        self.lessons.forget_bosses(&session.content);
        self.popups.clear();
        self.hud = Hud::default();
        self.won_room = WonRoomView::default();
        self.purse.clear();
        self.has_looked_ahead = false;
        self.room = session.sim().map(|sim| RoomView::new(&sim.room, &self.art, &self.atlas)).transpose()?;
        if let Some(journey) = &session.journey {
            self.side_view.enter(
                &self.data,
                journey,
                DrawContext { game: &game.state(), art: &self.art, clock },
            )?;
        }
        Ok(())
    }

    /// Draws the frame that the last update made, on a window or an offscreen renderer.
    pub fn draw(&self, target: &mut impl FrameTarget, parts: LayersToDraw) -> Result<FrameStats, Error> {
        let stage = self.stage();
        let batches = self.batches();
        let overlay = batches.len() - 1;
        let first = if stage.is_some() { overlay } else { 0 };
        let end = if parts == LayersToDraw::All { batches.len() } else { overlay };
        Ok(target.draw_frame(stage, &batches[first..end])?)
    }

    /// Returns the annotations of `poster`'s canvas from `part` onward.
    pub fn annotate(&self, game: &Game, poster: &DesignerMap, part: Vec2) -> Batch {
        let mut batch = Batch::new(Order::AsPushed);
        poster.draw(
            &mut Pen {
                context: DrawContext { game: &game.state(), art: &self.art, clock: self.clock },
                batch: &mut batch,
            },
            part,
        );
        batch
    }

    /// Returns the stage, while a side view is shown.
    pub fn stage(&self) -> Option<&Stage> {
        if self.shows_parade {
            return Some(self.parade.stage());
        }
        if self.shows_garden {
            return Some(&self.garden.stage);
        }
        let is_shown = !self.is_at_title && self.room.is_none();
        is_shown.then_some(&self.side_view.stage)
    }

    /// Returns the three batches of a room or of the title, and then the overlay.
    pub fn batches(&self) -> [&Batch; 4] {
        let room = self.room.as_ref().filter(|_| !self.is_at_title);
        let [ground, marks, standing] =
            room.map_or([&self.title, &self.empty, &self.empty], RoomView::batches);
        [ground, marks, standing, &self.overlay]
    }

    pub fn record_frame(&mut self, frame_time: Duration, stats: FrameStats) {
        self.stats.record(frame_time, stats);
    }
}
