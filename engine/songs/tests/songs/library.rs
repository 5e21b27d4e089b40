//! Scanning, the cache and search.

use std::fs;

use hecatia_songs::{Bpm, Difficulty, Library, Progress, Scan};

use crate::support::{Disk, case, notes, sample};

fn add(disk: &Disk, folder: &str, tags: &str) {
    disk.write(format!("Songs/{folder}/a.sm"), format!("#BPMS:0=120;#MUSIC:a.ogg;\n{tags}"));
    disk.audio(format!("Songs/{folder}/a.ogg"));
}

pub fn scan(disk: &Disk) -> (Library, Progress) {
    let scan = Scan::start(vec![disk.path("Songs")], Some(disk.path("cache/songs.json")));
    while !scan.is_finished() {
        std::thread::yield_now();
    }
    let progress = scan.progress();
    (scan.finish(), progress)
}

pub fn titles(library: &Library) -> Vec<&str> {
    library.songs().iter().map(|song| &*song.details.title.native).collect()
}

#[test]
fn songs_fall_into_packs_and_a_broken_one_stops_nothing() {
    let disk = Disk::new();
    add(&disk, "Mix/1", "#TITLE:Zebra;");
    add(&disk, "Mix/2", "#TITLE:Superseded;");
    disk.write("Songs/Mix/2/a.ssc", "#TITLE:桜;#TITLETRANSLIT:Sakura;#BPMS:0=150;#BANNER:../ART.png;");
    disk.audio("Songs/Mix/2/effects/ding.ogg");
    let banner = disk.write("Songs/Mix/art.png", "");
    add(&disk, "Mix/3", "#BPMS:0=fast;");
    disk.write("Songs/Mix/4/a.sm", "#BPMS:0=120;#MUSIC:gone.ogg;");
    disk.write("Songs/album/1.mp3", fs::read(sample("pings-info.mp3")).unwrap());
    disk.audio("Songs/album/2.ogg");
    disk.write("Songs/album/3.flac", "");

    let (library, progress) = scan(&disk);
    assert_eq!(progress, Progress { found: 7, done: 7, cached: 0 });
    assert_eq!(titles(&library), ["Pings", "ピン", "桜", "Zebra"]);
    let packs: Vec<_> =
        library.packs().iter().map(|pack| (&*pack.name, pack.banner.as_ref(), pack.songs.clone())).collect();
    assert_eq!(packs, [("album", None, 0..2), ("Mix", Some(&banner), 2..4)]);
    let [plain, _, sakura, _] = library.songs() else { panic!() };
    assert_eq!((plain.bpm, &*plain.details.artist.native), (None, "Hecatia"));
    assert_eq!((sakura.bpm, sakura.details.banner.as_ref()), (Some(Bpm(150.0)), Some(&banner)));
    let reasons: Vec<_> = library.broken().iter().map(|problem| &problem.cause).collect();
    let not_audio = "it is not Vorbis, Opus, MP3, AAC, ALAC, FLAC, WAV or AIFF audio";
    assert_eq!(
        reasons,
        ["`0=fast` is not a tempo, BEAT=BPM", "its audio, `gone.ogg`, is missing", not_audio]
    );
}

#[test]
fn a_second_scan_reads_only_what_changed() {
    let disk = Disk::new();
    for name in ["A", "B", "C", "D"] {
        add(&disk, &format!("Pack/{name}"), &format!("#TITLE:{name};"));
    }
    let (first, _) = scan(&disk);
    let (second, progress) = scan(&disk);
    assert_eq!((titles(&second), second.packs()), (titles(&first), first.packs()));
    assert_eq!(progress, Progress { found: 4, done: 4, cached: 4 });

    add(&disk, "Pack/A", "#TITLE:Again;");
    fs::remove_file(disk.path("Songs/Pack/B/a.ogg")).unwrap();
    fs::remove_dir_all(disk.path("Songs/Pack/C")).unwrap();
    add(&disk, "Pack/E", "#TITLE:E;");
    let (library, progress) = scan(&disk);
    assert_eq!((titles(&library), library.broken().len(), progress.cached), (vec!["Again", "D", "E"], 1, 1));
}

#[test]
fn a_banner_that_a_pack_shares_is_cached_until_it_goes() {
    let disk = Disk::new();
    add(&disk, "Pack/A", "#BANNER:../shared.png;");
    let banner = disk.write("Songs/Pack/shared.png", "");
    scan(&disk);
    assert_eq!(scan(&disk).1.cached, 1);
    fs::remove_file(banner).unwrap();
    assert_eq!(scan(&disk).0.songs()[0].details.banner, None);
}

#[test]
fn a_cache_that_is_damaged_or_of_another_format_is_made_again() {
    let disk = Disk::new();
    add(&disk, "Pack/A", "");
    let (library, _) = scan(&disk);
    let cache = fs::read_to_string(disk.path("cache/songs.json")).unwrap();
    for other in [&cache[..cache.len() / 2], "", &cache.replace("\"format\":2", "\"format\":3")] {
        disk.write("cache/songs.json", other);
        assert_eq!(scan(&disk), (library.clone(), Progress { found: 1, done: 1, cached: 0 }));
        assert_eq!(fs::read_to_string(disk.path("cache/songs.json")).unwrap(), cache);
    }
}

#[test]
fn a_missing_folder_and_an_unwritable_cache_are_warnings() {
    let disk = Disk::new();
    add(&disk, "Pack/A", "");
    let cache = disk.write("file", "").join("songs.json");
    let library = Scan::start(vec![disk.path("Gone"), disk.path("Songs")], Some(cache.clone())).finish();
    assert_eq!(library.songs().len(), 1);
    assert_eq!(
        library.warnings().iter().map(|warning| &warning.path).collect::<Vec<_>>(),
        [&disk.path("Gone"), &cache]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn looping_links_and_names_that_are_not_unicode_do_no_harm() {
    use std::os::unix::ffi::OsStrExt;

    let disk = Disk::new();
    add(&disk, "Pack/A", "#TITLE:A;");
    add(&disk, "Pack/B", "#TITLE:B;");
    let shift_jis = disk.path("Songs/Pack").join(std::ffi::OsStr::from_bytes(b"\x8d\xf7"));
    fs::rename(disk.path("Songs/Pack/B"), shift_jis).unwrap();
    std::os::unix::fs::symlink(disk.path("Songs"), disk.path("Songs/Pack/loop")).unwrap();
    scan(&disk);
    let (library, progress) = scan(&disk);
    assert_eq!((titles(&library), library.warnings(), progress.cached), (vec!["A", "B"], &[][..], 1));
}

#[test]
fn search_ignores_case_width_accents_and_the_kind_of_kana() {
    let disk = Disk::new();
    add(
        &disk,
        "Anime/1",
        "#TITLE:ハッピー☆デイ;#TITLETRANSLIT:Happy Day;#ARTIST:初音;#ARTISTTRANSLIT:Hatsune;",
    );
    add(&disk, "Classics/2", "#TITLE:ＭＡＸ ３００;#SUBTITLE:(Déjà-vu mix);");
    add(&disk, "Classics/3", "#TITLE:∞;");
    let (library, _) = scan(&disk);
    for (queries, title) in [
        (&["はっぴー", "ﾊｯﾋﾟｰ", "ハッピーデイ", "HAPPY", "day　hatsu", "初音", "anime"][..], "ハッピー☆デイ"),
        (&["max300", "300 Max", "dejavu", "DÉJÀ", "classics max"], "ＭＡＸ ３００"),
        (&["∞"], "∞"),
    ] {
        for query in queries {
            assert_eq!(
                library.search(query).iter().map(|&song| titles(&library)[song]).collect::<Vec<_>>(),
                [title],
                "{query}"
            );
        }
    }
    assert_eq!(
        (library.search(" ").len(), library.search("happy max").len(), library.search("はっひー").len()),
        (3, 0, 0)
    );
}

#[test]
fn a_cache_of_format_1_serves_its_plain_audio_but_not_its_tempos() {
    let disk = Disk::new();
    disk.write("Songs/Pack/Slow/song.ssc", fs::read(case("in-the-wild/slow-first-chart/song.ssc")).unwrap());
    disk.audio("Songs/Pack/Slow/c.ogg");
    disk.audio("Songs/Album/1.ogg");
    let (library, _) = scan(&disk);
    let mut cache: serde_json::Value =
        serde_json::from_slice(&fs::read(disk.path("cache/songs.json")).unwrap()).unwrap();
    cache["format"] = 1.into();
    cache["songs"][1]["listing"]["bpm"] = 15.into();
    for song in cache["songs"].as_array_mut().unwrap() {
        song["listing"].as_object_mut().unwrap().remove("charts");
    }
    disk.write("cache/songs.json", cache.to_string());
    let (reopened, progress) = scan(&disk);
    assert_eq!((titles(&reopened), progress.cached), (titles(&library), 1));
    assert_eq!((reopened.songs()[1].bpm, scan(&disk).1.cached), (Some(Bpm(120.0)), 2));
}

#[test]
fn a_listing_has_its_charts_and_a_newer_format_hides_an_older() {
    let disk = Disk::new();
    add(&disk, "Pack/A", &format!("#TITLE:New;{}", notes(1)));
    disk.write("Songs/Pack/A/old.dwi", "#TITLE:Hidden;#BPM:120;");
    disk.write("Songs/Pack/B/b.dwi", "#TITLE:Old;#BPM:120;#SINGLE:MANIAC:8:2468;");
    disk.audio("Songs/Pack/B/b.ogg");
    let (library, _) = scan(&disk);
    let levels =
        library.songs().iter().flat_map(|song| &song.charts).map(|chart| (chart.difficulty, chart.meter));
    assert_eq!(
        (titles(&library), levels.collect()),
        (vec!["New", "Old"], vec![(Difficulty::Easy, 1), (Difficulty::Hard, 8)])
    );
}

#[test]
fn all_audio_is_either_listed_or_said_to_be_unplayable() {
    let disk = Disk::new();
    for name in ["pings.opus", "pings-aac.m4a", "pings-ima.wav"] {
        disk.write(format!("Songs/{name}"), fs::read(sample(name)).unwrap());
    }
    let unplayable =
        ["a.m4a", "b.opus", "c.ape", "d.wma"].map(|name| disk.write(format!("Songs/{name}"), "MAC noise"));
    let (library, _) = scan(&disk);
    assert_eq!(library.songs().len(), 3);
    assert_eq!(Vec::from_iter(library.broken().iter().map(|problem| problem.path.clone())), unplayable);
}

/// The folder comes from the environment, so the test runs again in a home of its own.
#[cfg(target_os = "linux")]
#[test]
fn the_music_folder_is_found_under_any_name() {
    if std::env::var_os("PRINT_MUSIC_FOLDERS").is_some() {
        return println!("{:?}", hecatia_songs::music_folders());
    }
    let disk = Disk::new();
    disk.write("ミュージック/a.ogg", "");
    for (setting, expected) in [("$HOME/ミュージック", vec![disk.path("ミュージック")]), ("$HOME/", vec![])]
    {
        disk.write(".config/user-dirs.dirs", format!("XDG_MUSIC_DIR=\"{setting}\"\n"));
        let output = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["the_music_folder_is_found_under_any_name", "--nocapture"])
            .env("PRINT_MUSIC_FOLDERS", "1")
            .env("HOME", disk.path(""))
            .env_remove("XDG_CONFIG_HOME")
            .output();
        let printed = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(printed.contains(&format!("{expected:?}")), "{printed}");
    }
}
