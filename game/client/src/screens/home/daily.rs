//! Today's expedition: its twist, the streak, the last week and today's best.

use hecatia_data::WorldSource;
use hecatia_engine::draw::Align;
use hecatia_engine::{Vec2, vec2};
use hecatia_save::{Day, Verdict};
use hecatia_sim::units::{Body, Direction};

use crate::GameState;
use crate::screens::menu::{MenuLayout, RowList, RowValue};
use crate::screens::title::extras::replay_menu;
use crate::screens::title::new_run::code::CodeEntryScreen;
use crate::screens::{Context, Menu, Next, Page, Row, RunCommand, run_text};
use crate::views::fit::TextBox;
use crate::views::pen::{MIDDLE, Pen};
use crate::views::space::SCREEN;
use crate::views::widgets::FormattedTime;
use crate::views::{DrawContext, palette};
use crate::words::{Words, counted, phrase};

const DAYS_SHOWN: u32 = 7;
const WIDTH: f32 = 350.0;
const LEFT: f32 = MIDDLE - WIDTH / 2.0;

#[derive(Debug)]
pub struct DailyScreen {
    /// It is shown before the results of a daily, and only goes on to them.
    pub is_after_a_run: bool,
}

pub fn open(_: &mut Context) -> Next {
    Next::open(Menu::new(DailyScreen { is_after_a_run: false }))
}

/// Makes the row that leads here, with what there is to know before going.
pub fn row(game: &GameState) -> Row {
    let words = game.words();
    let twist = run_text::twist_of(game.expedition_of(game.today()), game.assets);
    let help = words.tr("The same for everybody, with a twist of the day. Play each day for a streak.");
    let title = twist.map_or("", |(title, _)| title).to_owned();
    Row::button(words.tr("Today's expedition…"), open).with_value(RowValue::Fixed(title)).with_help(help)
}

impl Page for DailyScreen {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Today's expedition")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        if self.is_after_a_run {
            return vec![Row::close(words.tr("Go on"))];
        }
        let source = source_of(game.today(), game);
        let mut rows = vec![Row::button(words.tr("Begin"), move |_| Next::Run(RunCommand::Start(source)))];
        // The row is there while its replay is looked for, so that the cursor is not moved from under her.
        if let Some(verdict) = verdict_on(game.today(), game) {
            rows.push(Row::button(words.tr("Race your best"), move |cx| {
                super::history::with_replay(&verdict, cx, replay_menu::race)
            }));
        }
        rows.extend([CodeEntryScreen::row(words), Row::back(words)]);
        rows
    }

    fn layout(&self) -> MenuLayout {
        MenuLayout::Across
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        let words = pen.words();
        let game = pen.context.game;
        let today = game.today();
        pen.shade(Vec2::ZERO, SCREEN, 1.0);
        pen.panel(0.0, SCREEN);
        pen.line(self.heading(words), 11.0, palette::GOLD, 2.0);
        let date =
            phrase!(words, "{date}  ·  the same for everybody, until midnight UTC", date = today).to_string();
        pen.line(date, 31.0, palette::STONE, 1.0);
        draw_twist(pen, today);
        draw_trio(pen, today);
        draw_week(pen, today);
        draw_streak(pen, today);
        self.draw_best(pen, today);
        list.draw_across(pen, SCREEN.y - 20.0, true);
    }
}

impl DailyScreen {
    fn draw_best(&self, pen: &mut Pen, today: Day) {
        let words = pen.words();
        let game = pen.context.game;
        let end = vec2(LEFT + WIDTH, 168.0);
        let Some(best) = game.profile.career.dailies.best(today) else {
            pen.fit(
                words.tr("Not yet played today"),
                end + Vec2::Y * 4.0,
                170.0,
                palette::MARBLE,
                Align::Right,
            );
            let help = words.tr("Won or lost, it counts for the streak");
            return pen.fit(help, end + Vec2::Y * 20.0, 190.0, palette::STONE, Align::Right);
        };
        let points = format!("{}{}", if best.was_assisted { "*" } else { "" }, best.points);
        pen.scaled(&points, end, palette::GOLD, Align::Right, 2.0);
        let label = end + vec2(-2.0 * pen.width(&points) - 8.0, 6.0);
        pen.fit(words.tr("Today's best"), label, 90.0, palette::MARBLE, Align::Right);
        let time = FormattedTime(best.seconds);
        // The replay of a run is not finished until its results are left.
        let verdict = if self.is_after_a_run { None } else { verdict_on(today, game) };
        let note =
            verdict.map_or(time.to_string(), |it| format!("{time} · {}", run_text::explain(&it, words)));
        pen.fit(note, end + Vec2::Y * 20.0, 200.0, palette::STONE, Align::Right);
    }
}

fn source_of(day: Day, game: &GameState) -> WorldSource {
    WorldSource::Generated(game.expedition_of(day))
}

fn verdict_on(day: Day, game: &GameState) -> Option<Verdict> {
    let best = game.profile.career.dailies.best(day)?;
    Some(game.profile.saves.verdict(source_of(day, game), best, &game.assets.data))
}

fn draw_twist(pen: &mut Pen, today: Day) {
    let words = pen.words();
    let game = pen.context.game;
    let twist_of = |day: Day| run_text::twist_of(game.expedition_of(day), game.assets);
    let (title, rule) =
        twist_of(today).unwrap_or((words.tr("No twist"), words.tr("Twelve rooms, on medium.")));
    pen.cut_box(vec2(LEFT, 45.0), vec2(WIDTH, 68.0), palette::VIOLET, palette::DUSK);
    pen.fit_scaled(title, vec2(MIDDLE, 52.0), WIDTH - 140.0, palette::IVORY, Align::Centre, 2.0);
    pen.fit_paragraph(
        rule,
        vec2(MIDDLE, 78.0),
        TextBox::new(WIDTH - 24.0, 2),
        palette::MARBLE,
        Align::Centre,
    );
    if let Some((twist, _)) = twist_of(today.next()) {
        pen.line(phrase!(words, "Tomorrow: {twist}", twist), 101.0, palette::STONE, 1.0);
    }
}

/// Draws the three, who cheer once today's has been played, and the charm that the twist gives each.
fn draw_trio(pen: &mut Pen, today: Day) {
    let DrawContext { game, art, clock } = pen.context;
    let twist =
        game.expedition_of(today).variant.twist.and_then(|twist| game.assets.data.content.twist(twist));
    let dip = usize::from(clock.cycle(1.0) > 0.35);
    let is_played = game.profile.career.dailies.best(today).is_some();
    for body in Body::ALL {
        let along = 20.0 * f32::from(body as u8);
        let her = &art.bodies[body];
        let pose = if is_played { her.cheer } else { her.poses[Direction::Down as usize].idle };
        pen.icon(pose.frame(dip), vec2(LEFT + 16.0 + along, 72.0));
        // The icons are those of the content behind the title.
        let mut given = twist.into_iter().flat_map(|twist| twist.charms.of(body));
        if let Some(charm) = given.find_map(|name| game.run.session.content.charm_named(name).ok()) {
            pen.icon(art.charms[charm.0], vec2(LEFT + WIDTH - 56.0 + along, 59.0));
        }
    }
}

/// Draws a box for each day, with a link between those of a streak.
fn draw_week(pen: &mut Pen, today: Day) {
    let words = pen.words();
    let dailies = &pen.context.game.profile.career.dailies;
    let names = [
        words.tr("Mon"),
        words.tr("Tue"),
        words.tr("Wed"),
        words.tr("Thu"),
        words.tr("Fri"),
        words.tr("Sat"),
        words.tr("Sun"),
    ];
    let size = vec2(44.0, 39.0);
    let pitch = (WIDTH - size.x) / (DAYS_SHOWN - 1) as f32;
    for ago in 0..DAYS_SHOWN {
        let Some(day) = today.before(ago) else { continue };
        let corner = vec2(LEFT + pitch * (DAYS_SHOWN - 1 - ago) as f32, 121.0);
        let best = dailies.best(day);
        if best.is_some() && ago > 0 && dailies.best(day.next()).is_some() {
            pen.fill(corner + vec2(size.x, 18.0), vec2(pitch - size.x, 3.0), palette::FIRE);
        }
        let (edge, face) = match best {
            Some(_) => (palette::FIRE, palette::DUSK),
            None if ago == 0 => (palette::MARBLE, palette::NIGHT),
            None => (palette::SLATE, palette::NIGHT),
        };
        pen.cut_box(corner, size, edge, face);
        let mut write = |text: &str, y: f32, color| {
            pen.fit(text, corner + vec2(size.x / 2.0, y), size.x - 4.0, color, Align::Centre);
        };
        write(if ago == 0 { words.tr("Today") } else { names[day.weekday()] }, 4.0, palette::STONE);
        match best {
            Some(best) if best.is_won => write(words.tr("Won"), 16.0, palette::GOLD),
            Some(_) => write(words.tr("Fell"), 16.0, palette::SAND),
            None => write(if ago == 0 { "?" } else { "·" }, 21.0, palette::ASH),
        }
        if let Some(best) = best {
            write(&best.points.to_string(), 27.0, palette::MARBLE);
        }
    }
}

fn draw_streak(pen: &mut Pen, today: Day) {
    let words = pen.words();
    let dailies = &pen.context.game.profile.career.dailies;
    let (days, longest) = (dailies.streak(today) as usize, dailies.longest_streak());
    let at = vec2(LEFT, 168.0);
    if days == 0 {
        pen.fit(words.tr("No streak yet"), at + Vec2::Y * 4.0, 150.0, palette::MARBLE, Align::Left);
    } else {
        let streak = counted!(words, "{days} day running", "{days} days running", days).to_string();
        pen.fit_scaled(streak, at, 180.0, palette::FIRE, Align::Left, 2.0);
    }
    if longest > 0 {
        let record = phrase!(words, "Longest streak: {longest}", longest).to_string();
        pen.fit(record, at + Vec2::Y * 20.0, 140.0, palette::STONE, Align::Left);
    }
}
