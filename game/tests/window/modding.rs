//! A folder that is edited while the game runs on it.

use std::fs;

use crate::desk::{Desk, wait_for};
use crate::practice::{BRISK_BPM, PracticeMenu};

#[test]
fn a_change_is_taken_up_and_a_mistake_is_told_while_the_game_goes_on() {
    let (desk, items) = (Desk::without_sound(), hecatia_assets::CONTENT_FILES[2].text);
    let write = |name: &str, text: &str| {
        fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
        fs::write(desk.path(name), text).unwrap();
    };
    let told = |words: &str| {
        wait_for(words, || fs::read_to_string(desk.path("stderr")).ok()?.contains(words).then_some(()))
    };
    write("my mod/content/items.ron", items);
    let game = PracticeMenu::play(&desk, BRISK_BPM, &["--assets", "my mod"]);
    game.expect("bombs", 3);
    write("my mod/content/items.ron", &items.replace("kit: [", "kit: [Give(\"bmob\"), "));
    told("the nearest is `bomb`");
    write("my mod/content/items.ron", &items.replace("kit: [", "kit: [Give(\"bomb\"), "));
    game.expect("bombs", 4);
    write("my mod/shaders/sprite.wgsl", "\nfn broken(");
    told("sprite.wgsl:2");
    write("my mod/shaders/sprite.wgsl", "fn whole_but_useless() {}");
    told("blended_vertex");
    game.let_beats_pass(2);
    game.quit_by("Escape Up Return Down Return");
}
