use std::fs;
use std::path::PathBuf;

use hecatia_songs::Scan;
use tempfile::TempDir;

use super::*;
use crate::screens::RunCommand;
use crate::screens::title::songs::SongBrowser;

/// At the browser, with two packs of songs and a broken one.
pub fn browsing() -> (Game, TempDir) {
    let mut game = title();
    let folder = TempDir::new().unwrap();
    for (song, tags) in [
        ("Alpha/Rain", "#TITLE:Rain;#BPMS:0=120;"),
        ("Alpha/Sakura", "#TITLE:さくら;#TITLETRANSLIT:Sakura;#BPMS:0=150;"),
        ("Beta/Dawn", "#TITLE:Dawn;#BPMS:0=100;"),
        ("Beta/Ruined", "#TITLE:Ruined;#BPMS:fast;"),
    ] {
        let song = folder.path().join(song);
        fs::create_dir_all(&song).unwrap();
        fs::write(song.join("a.sm"), format!("{tags}#MUSIC:a.ogg;")).unwrap();
        fs::write(song.join("a.ogg"), include_bytes!("../../../../../engine/songs/tests/samples/pings.ogg"))
            .unwrap();
    }
    game.profile.settings.calibration_offered = true;
    game.drop_file(folder.path().to_owned(), true);
    assert!(game.profile.songs.wants_scan);
    game.use_library(Scan::start(game.profile.songs.preferences.folders.clone(), None).finish());
    (game, folder)
}

/// Adds the song under the cursor to the playlist, and goes back to the wheel.
const LIST_IT: &str = "Enter Up Up Enter Down Enter Escape";

fn wanted(game: &Game, ahead: usize) -> Option<(String, bool)> {
    let folder = |path: PathBuf| path.parent().unwrap().file_name().unwrap().to_str().unwrap().to_owned();
    crate::music::wanted_song(game, ahead).map(|it| (folder(it.path), it.is_preview))
}

#[test]
fn the_browser_previews_what_is_found_by_pack_or_by_typing_and_lists_the_broken_song() {
    let (mut game, _folder) = browsing();
    for (presses, song) in [("", "Rain"), ("Right Right", "Dawn"), ("Left Left S A K X Backspace", "Sakura")]
    {
        tap(&mut game, presses);
        assert_eq!(wanted(&game, 0), Some((song.to_owned(), true)), "{presses}");
    }
    tap(&mut game, "Escape Left Left");
    assert!(
        game.screens.find::<SongBrowser>().unwrap().problem(0).unwrap().cause.contains("fast")
            && wanted(&game, 0).is_none()
    );
}

#[test]
fn an_expedition_goes_on_down_the_list_or_round_the_playlist_and_the_title_has_its_own_music() {
    let (mut game, _folder) = browsing();
    let queue = |game: &Game| [0, 1, 2].map(|ahead| wanted(game, ahead).filter(|it| !it.1).unwrap().0);
    tap(&mut game, &format!("Down Down {LIST_IT} Up Up {LIST_IT} Down Enter Up Up Enter Enter"));
    assert_eq!((game.run.is_at_title, queue(&game)), (false, ["Sakura", "Dawn", "Rain"].map(String::from)));
    game.execute(RunCommand::GoToTitle);
    assert_eq!(wanted(&game, 0), None);
    tap(&mut game, "Right Enter Enter");
    assert_eq!(queue(&game), ["Dawn", "Rain", "Dawn"]);
}

#[test]
fn a_search_is_entered_with_a_gamepad_alone() {
    let (mut game, _folder) = browsing();
    game.plug(PAD, PadInfo::new("Pad", "pad", PadKind::Gamepad(Family::Xbox)));
    use PadButton::{Right, South, Up};
    for button in [Up, Up, Up, South, Right, Right, Right, South, Up, South] {
        for event in [EventKind::Pressed, EventKind::Released] {
            send(&mut game, event(Button::Pad(PAD, button)));
        }
    }
    assert_eq!(game.screens.top::<SongBrowser>().unwrap().query, "d");
    assert_eq!(wanted(&game, 0), Some(("Dawn".to_owned(), true)));
}
