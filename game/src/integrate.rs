//! Writes what a Linux desktop and its shells want to know about the game.

use std::path::{Path, PathBuf};

use clap::CommandFactory;
use clap_complete::Shell;
use hecatia_client::profile::home;
use hecatia_client::{Assets, Error};

use hecatia_save::disk;

use super::{Arguments, say};

const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions/hecatia"),
    (Shell::Zsh, "zsh/site-functions/_hecatia"),
    (Shell::Fish, "fish/vendor_completions.d/hecatia.fish"),
];

#[derive(clap::Args)]
pub struct Options {
    /// The `share` folder to write in [default: ~/.local/share]
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// What the desktop entry runs [default: this program]
    #[arg(long, value_name = "COMMAND")]
    exec: Option<PathBuf>,
}

pub fn run(assets: &Assets, options: &Options) -> Result<(), Error> {
    let share =
        options.into.clone().or_else(home::share_folder).ok_or_else(|| Error::file("~", home::NO_HOME))?;
    let program = options.exec.clone().or_else(|| std::env::current_exe().ok()).unwrap_or("hecatia".into());
    let has_no_escape = |it: char| it.is_control() && !"\n\r\t".contains(it);
    if program.to_str().is_none_or(|text| text.contains(has_no_escape)) {
        return Err(Error::file(&program, "a desktop entry cannot hold this name; give another with --exec"));
    }
    let write = |name: &str, bytes: &[u8]| {
        disk::write(&share.join(name), bytes)?;
        say(share.join(name).display())
    };
    write("applications/hecatia.desktop", desktop_entry(&program).as_bytes())?;
    write(
        "icons/hicolor/256x256/apps/hecatia.png",
        assets.data.files.bytes("baked/icon.png").unwrap_or_default(),
    )?;
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    for (shell, name) in COMPLETIONS {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, "hecatia", &mut script);
        write(name, &script)?;
    }
    for command in [&command].into_iter().chain(command.get_subcommands()) {
        let page = clap_mangen::Man::new(command.clone()).section("6");
        let mut roff = Vec::new();
        page.render(&mut roff).map_err(|error| Error::writing(page.get_filename(), error))?;
        write(&format!("man/man6/{}", page.get_filename()), &roff)?;
    }
    Ok(())
}

fn desktop_entry(program: &Path) -> String {
    // A backslash is escaped once as part of a command, and once more as part of a value.
    let escape = |it: char| match it {
        '"' | '`' | '$' => format!(r"\\{it}"),
        '\\' => r"\\\\".to_owned(),
        '%' => "%%".to_owned(),
        '\n' => r"\n".to_owned(),
        '\r' => r"\r".to_owned(),
        '\t' => r"\t".to_owned(),
        _ => it.to_string(),
    };
    let program: String = program.to_string_lossy().chars().map(escape).collect();
    format!(
        "[Desktop Entry]\nType=Application\nName=Hecatia Dungeon\nComment=Steer three bodies to the beat\n\
         Exec=\"{program}\"\nIcon=hecatia\nCategories=Game;ActionGame;\nStartupWMClass=hecatia\n"
    )
}
