//! What the machine can do to a game that is running.

use std::fs;

use crate::desk::{Desk, wait_for};
use crate::practice::{BRISK_BPM, PracticeMenu};

/// The game is given `mock_driver.c` for its only Vulkan driver.
fn desk_with_mock_driver() -> Desk {
    let mut desk = Desk::without_sound();
    fs::write(desk.path("driver.c"), include_str!("mock_driver.c")).unwrap();
    desk.run("cc", "-shared -fPIC driver.c -o driver.so -ldl");
    let manifest =
        r#"{"file_format_version": "1.0.0", "ICD": {"api_version": "1.1.0", "library_path": "./driver.so"}}"#;
    fs::write(desk.path("driver.json"), manifest).unwrap();
    desk.vulkan_driver = Some(desk.path("driver.json"));
    desk
}

fn ask_driver_to(desk: &Desk, request: &str) {
    fs::write(desk.path(request), "").unwrap();
    wait_for(request, || (!desk.path(request).exists()).then_some(()));
}

#[test]
fn after_a_lost_device_or_surface_frames_are_shown_again() {
    for loss in ["lose-device", "lose-device-in-wait", "lose-surface"] {
        let desk = desk_with_mock_driver();
        let game = PracticeMenu::begin(&desk, BRISK_BPM);
        for request in [loss, "await-frame", "await-frame", "await-frame"] {
            ask_driver_to(&desk, request);
        }
        game.let_beats_pass(2);
    }
}

#[test]
fn after_a_storm_of_sizes_it_draws_and_plays_on() {
    let desk = desk_with_mock_driver();
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    let sizes = (0..300).map(|turn| format!("windowsize {} {}", 1 + turn * 37 % 400, 1 + turn * 91 % 240));
    game.window(&Vec::from_iter(sizes).join(" sleep 0.005 "));
    ask_driver_to(&desk, "await-frame");
    desk.xdotool("keydown z key Right keyup z");
    game.expect_paths(["→", "", ""]);
}

#[test]
fn with_no_vulkan_driver_it_plays_on_gl_and_keeps_off_wayland() {
    let mut desk = Desk::without_sound();
    desk.vulkan_driver = Some(desk.path("none.json"));
    desk.claims_wayland = true;
    assert_eq!(gpu_by_doctor(&desk)["backend"], "gl");
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    desk.xdotool("keydown z key Right keyup z");
    game.expect_paths(["→", "", ""]);
    game.quit();
}

fn gpu_by_doctor(desk: &Desk) -> serde_json::Value {
    let doctor = desk.hecatia().args(["doctor", "--json"]).output().unwrap().stdout;
    serde_json::from_slice::<serde_json::Value>(&doctor).unwrap()["gpu"].take()
}

#[test]
fn an_adapter_that_opens_but_builds_no_pipelines_is_passed_over() {
    let desk = desk_with_mock_driver();
    fs::write(desk.path("no-pipelines"), "").unwrap();
    let gpu = gpu_by_doctor(&desk);
    assert!(gpu["ok"] == true && gpu["backend"] == "gl", "{gpu}");
    assert!(gpu["others"][0]["backend"] == "vulkan" && gpu["others"][0]["ok"] == false, "{gpu}");
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    desk.xdotool("keydown z key Right keyup z");
    game.expect_paths(["→", "", ""]);
    game.quit();
}

#[test]
fn the_chosen_adapter_comes_first_and_one_that_has_gone_does_no_harm() {
    let desk = Desk::without_sound();
    let usual = gpu_by_doctor(&desk);
    let other = &usual["others"][0];
    let id = format!("{} on {}", other["name"].as_str().unwrap(), other["backend"].as_str().unwrap());
    for (id, backend) in [(&*id, &other["backend"]), ("Voodoo 2 on vulkan", &usual["backend"])] {
        fs::write(desk.path("settings.toml"), format!("adapter = {id:?}")).unwrap();
        assert_eq!(&gpu_by_doctor(&desk)["backend"], backend);
    }
}
