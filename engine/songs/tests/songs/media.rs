//! How a simfile finds its audio and banner, and how far it may look.

use hecatia_songs::{Preview, Seconds, Song};

use crate::support::{Disk, case, mistakes, notes};

/// Reads `Songs/Pack/Song/a.sm`, which has `tags`.
fn song(disk: &Disk, tags: &str) -> Song {
    Song::read(&disk.write("Songs/Pack/Song/a.sm", format!("#BPMS:0=240;\n{tags}")), &[disk.path("Songs")])
        .unwrap()
}

#[test]
fn finds_audio_in_any_letter_case_and_runs_the_beats_to_its_end() {
    let disk = Disk::new();
    let audio = disk.audio("Songs/Pack/Song/Sound/Cafe\u{301}.OGG");
    let song = song(&disk, r"#MUSIC:sound\CAFÉ.ogg;");
    assert_eq!(song.audio.unwrap().path, audio);
    assert_eq!((song.timing.beats.len(), song.warnings), (9, vec![]));
}

#[test]
fn other_audio_stands_in_for_what_is_missing_or_unnamed() {
    let disk = Disk::new();
    let audio = disk.audio("Songs/Pack/Song/tune.ogg");
    for (tags, warning) in [
        ("#MUSIC:tune.mp3;", "its audio, `tune.mp3`, is missing; `tune.ogg` is used"),
        ("#MUSIC:other.ogg;", "its audio, `other.ogg`, is missing; `tune.ogg` is used"),
        ("#MUSIC:;", "it names no audio; `tune.ogg` is used"),
    ] {
        let song = song(&disk, tags);
        assert_eq!((&song.audio.unwrap().path, &*song.warnings[0].cause), (&audio, warning));
    }
}

#[test]
fn a_simfile_without_usable_audio_still_has_its_timing() {
    let disk = Disk::new();
    for warning in [
        "a.sm:2: its audio, `a.ogg`, is missing",
        "a.ogg: it is not Vorbis, Opus, MP3, AAC, ALAC, FLAC, WAV or AIFF audio",
    ] {
        let song = song(&disk, "#MUSIC:a.ogg;");
        assert_eq!((song.audio, song.timing.bpm.0), (None, 240.0));
        assert!(song.warnings[0].to_string().ends_with(warning), "{:?}", song.warnings);
        disk.write("Songs/Pack/Song/a.ogg", "not sound");
    }
}

#[test]
fn a_simfile_reaches_other_songs_but_not_out_of_the_song_folders() {
    let disk = Disk::new();
    let shared = disk.audio("Songs/Pack/Other/b.ogg");
    let outside = disk.audio("private.ogg");
    disk.write("private.png", "");
    assert_eq!(song(&disk, "#MUSIC:../other/b.ogg;").audio.unwrap().path, shared);
    assert_eq!(Song::read(&disk.path("Songs/Pack/Song"), &[]).unwrap().audio, None);

    for name in
        ["../../../private.ogg", r"..\..\..\private.ogg", r"C:\private.ogg", outside.to_str().unwrap()]
    {
        let song = song(&disk, &format!("#MUSIC:{name};#BANNER:{};", name.replace("ogg", "png")));
        assert_eq!((song.audio, song.details.banner, song.warnings.len()), (None, None, 2), "{name}");
        assert!(song.warnings.iter().all(|warning| warning.cause.ends_with("is outside the song folders")));
    }
}

#[cfg(unix)]
#[test]
fn a_pack_can_be_a_link_but_a_link_in_a_song_leads_nowhere_outside() {
    use std::os::unix::fs::symlink;

    let disk = Disk::new();
    disk.write("Songs/readme.txt", "");
    disk.write("Elsewhere/Song/bn.png", "");
    disk.audio("Elsewhere/shared.ogg");
    symlink(disk.path("Elsewhere"), disk.path("Songs/Pack")).unwrap();
    symlink(disk.audio("Private/a.ogg"), disk.path("Elsewhere/Song/a.ogg")).unwrap();
    symlink(disk.path("Private"), disk.path("Elsewhere/Song/door")).unwrap();

    let linked = song(&disk, "#MUSIC:../shared.ogg;");
    assert!(linked.audio.is_some() && linked.details.banner.is_some());
    for tags in ["#MUSIC:a.ogg;", "#MUSIC:door/a.ogg;", ""] {
        assert_eq!(song(&disk, tags).audio, None, "{tags}");
    }
}

#[test]
fn a_folder_gives_its_ssc_before_its_sm() {
    let disk = Disk::new();
    disk.write("Song/a.sm", "#TITLE:Old;#BPMS:0=60;");
    disk.write("Song/z.SSC", "#TITLE:New;#BPMS:0=60;");
    disk.write("Song/._a.ssc", [0, 5, 22, 7]);
    assert_eq!(Song::read(&disk.path("Song"), &[]).unwrap().title(), "New");
    assert!(Song::read(&disk.path(""), &[]).unwrap_err().cause.starts_with("it has no .ssc"));
    assert!(Song::read(&disk.path("gone.sm"), &[]).unwrap_err().cause.starts_with("cannot read it"));
}

#[test]
fn a_preview_stays_within_the_audio() {
    let disk = Disk::new();
    disk.audio("Songs/Pack/Song/a.ogg");
    let preview = |tags| song(&disk, tags).details.preview;
    assert_eq!(
        preview("#SAMPLESTART:0:01.5;#SAMPLELENGTH:9;"),
        Preview { start: Seconds(1.5), length: Seconds(0.5) }
    );
    assert_eq!(preview("#SAMPLESTART:60;").start, Seconds(2.0 / 3.0));
}

#[test]
fn a_pack_that_was_synced_for_in_the_groove_falls_9_ms_later() {
    for (ini, delay, warning) in [
        ("[Group]\r\nVersion=1\r\nSyncOffset = ITG\r\n", 0.009, ""),
        ("\u{feff}[Group]\nSyncOffset=ITG\nVersion=1", 0.009, ""),
        ("[Group]\nVersion=1\nSyncOffset=NULL", 0.0, ""),
        ("[Group]\nVersion=1\nSyncOffset=\n[Other]\nSyncOffset=ITG", 0.0, ""),
        (
            "[Group]\nSyncOffset=ITG",
            0.0,
            "0: it has no Version, without which ITGmania ignores it; the pack has no offset",
        ),
        ("[Group]\nVersion=1\nSyncOffset=9", 0.0, "3: `9` is not ITG or NULL; the pack has no offset"),
    ] {
        let disk = Disk::new();
        disk.write("Songs/Pack/pack.INI", ini);
        let song = song(&disk, &notes(1));
        let chart = &song.charts[0];
        assert_eq!(
            [song.timing.beats[0], chart.notes[0].at, chart.tempo_map.time_at(0.0)],
            [Seconds(delay); 3],
            "{ini}"
        );
        assert_eq!(mistakes(&song).concat(), warning);
    }
}

#[test]
fn a_chart_can_have_its_own_audio() {
    let disk = Disk::new();
    let [usual, long] = ["a.ogg", "long.ogg"].map(|name| disk.audio(format!("Songs/Pack/Song/{name}")));
    let song = song(&disk, "#MUSIC:a.ogg;#NOTEDATA:;#NOTES:1000;#NOTEDATA:;#MUSIC:long.ogg;#NOTES:1000;");
    let own: Vec<_> = song.charts.iter().map(|chart| chart.audio.as_ref().map(|audio| &audio.path)).collect();
    assert_eq!((&song.audio.as_ref().unwrap().path, own), (&usual, vec![None, Some(&long)]));
}

#[test]
fn a_simfile_in_a_format_that_is_not_read_is_named() {
    let disk = Disk::new();
    disk.write("Song/song.opus", std::fs::read(case("in-the-wild/c.opus")).unwrap());
    disk.write("Song/Crazy_1.ksf", "#BPM:120;");
    let song = Song::read(&disk.path("Song"), &[]).unwrap();
    assert_eq!(
        mistakes(&song),
        ["0: `Crazy_1.ksf` is in a format that is not read, so the beat is found by ear"]
    );
}
