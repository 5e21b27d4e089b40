//! osu!'s beatmaps.

use hecatia_songs::{Bpm, Seconds, Song, Start, limits};

use crate::library::{scan, titles};
use crate::support::{Disk, assert_near, mistakes, read, written};

pub fn beatmap(settings: &str, points: &str, objects: &str) -> String {
    format!("osu file format v14\n[General]\n{settings}\n[TimingPoints]\n{points}\n[HitObjects]\n{objects}\n")
}

#[test]
fn each_timing_point_starts_a_beat_and_a_bar_in_any_mode() {
    // The second only changes the scrolling, the third is a millisecond late, and the fourth cuts a beat short.
    let points = "100,500,3,1,0,100,1,0\n600,-50,4,1,0,100,0,0\n2101,250,4\n2701,1000";
    let song = read("a.osu", beatmap("Mode: 0", points, "256,192,4701,1,0")).unwrap();
    assert_near(&song.timing.beats, &[0.1, 0.6, 1.1, 1.6, 2.101, 2.351, 2.601, 2.701, 3.701, 4.701], 1e-9);
    assert_eq!(
        (song.timing.bpm, song.timing.beats.len(), &song.timing.bar_lines[..]),
        (Bpm(120.0), 10, &[0, 3, 4, 7][..])
    );
    assert_eq!((mistakes(&song), song.charts), (vec![], vec![]));
}

#[test]
fn only_four_key_mania_has_notes() {
    let objects = "448,192,1000,1,0,0:0:0:0:\n64,192,1000,128,0,1750:0:0:0:0:\n192,192,0,5,0,9999:0:0:0:\n512,0,2000,1,0";
    let charts = |settings| read("a.osu", beatmap(settings, "500,500", objects)).unwrap().charts;
    let chart = &charts("Mode: 3\nCircleSize:4")[0];
    assert_eq!(written(chart), ["0 1 Tap", "1-1.75 0 Hold", "1 3 Tap", "2 3 Tap"]);
    assert_eq!((chart.notes[0].beat, chart.notes[1].end_beat), (-1.0, Some(2.5)));
    assert_eq!((charts("Mode: 3\nCircleSize:7"), charts("Mode: 1\nCircleSize:4")), (vec![], vec![]));
}

#[test]
fn the_earliest_versions_play_24_ms_later() {
    let song = read("a.osu", beatmap("", "0,500", "").replace("v14", "v4")).unwrap();
    assert_eq!(song.timing.beats[0], Seconds(0.024));
}

#[test]
fn the_beatmaps_that_share_audio_are_one_song_and_a_damaged_one_hides_none() {
    let disk = Disk::new();
    for (name, title, audio) in [("b", "One", "one"), ("c", "Two", "two"), ("d", "One", "ONE")] {
        let settings = format!(
            "AudioFilename: {audio}.ogg\nPreviewTime: 1500\nMode: 3\n[Metadata]\nTitle:{title}\nArtist:Sakura\nArtistUnicode:桜\nVersion:{name}\n\
             [Events]\n//Background\nVideo,0,\"v.avi\"\n0,0,\"art, new.jpg\",0,0"
        );
        disk.write(format!("Songs/osu/Set/{name}.osu"), beatmap(&settings, "0,500", "64,0,0,1,0"));
    }
    disk.write("Songs/osu/Set/a.osu", "osu file");
    let banner = disk.write("Songs/osu/Set/art, new.jpg", "");
    for name in ["one", "two", "soft-hitclap"] {
        disk.audio(format!("Songs/osu/Set/{name}.ogg"));
    }

    let song = Song::read(&disk.path("Songs/osu/Set"), &[]).unwrap();
    assert_eq!(Vec::from_iter(song.charts.iter().map(|chart| &chart.header.name)), ["b", "d"]);
    assert_eq!(mistakes(&song), ["0: it has no timing point, so no tempo; its chart is left out"]);
    assert_eq!((&*song.details.artist.native, song.details.artist.latin()), ("桜", "Sakura"));
    assert_eq!(
        (song.details.banner, song.details.preview.start, song.audio.unwrap().start),
        (Some(banner), Seconds(1.5), Start::Trimmed)
    );
    for _ in ["read", "cached"] {
        let (library, _) = scan(&disk);
        assert_eq!((titles(&library), library.broken().len()), (vec!["One", "Two"], 1));
        assert_eq!(
            library.songs()[0].charts,
            Vec::from_iter(song.charts.iter().map(|chart| chart.header.clone()))
        );
    }
}

#[test]
fn a_bad_line_is_a_warning_and_too_many_are_an_error() {
    let song = read("a.osu", beatmap("Mode: 3", "0,500\n900,0\n950,NaN", "64,0\n64,0,500,1,0")).unwrap();
    assert_eq!(written(&song.charts[0]), ["0.5 0 Tap"]);
    assert_eq!(
        mistakes(&song),
        [
            "6: `900,0` is not a timing point, TIME,BEAT_LENGTH; it is skipped",
            "9: `64,0` is not an object, X,Y,TIME,TYPE; it is skipped"
        ]
    );
    for (text, limit) in [
        (beatmap("", &"0,500\n".repeat(limits::TIMING_EVENTS + 1), ""), "20000 timing events"),
        (beatmap("", "0,500", &"0,0,0,1\n".repeat(limits::NOTES + 1)), "1000000 notes"),
    ] {
        assert!(read("a.osu", text).unwrap_err().cause.ends_with(limit), "{limit}");
    }
}
