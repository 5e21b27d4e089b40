//! Notes what the benchmarks are built from, for their saved results.

use std::env::var;
use std::process::Command;

fn main() {
    let commit = output("git", &["--no-optional-locks", "describe", "--always", "--dirty", "--exclude=*"]);
    let compiler = output(&var("RUSTC").unwrap_or_default(), &["--version"]);
    let [profile, level] = ["PROFILE", "OPT_LEVEL"].map(|name| var(name).unwrap_or_default());
    println!("cargo::rustc-env=BENCH_COMMIT={}", commit.as_deref().unwrap_or("unknown"));
    println!("cargo::rustc-env=BENCH_COMPILER={}", compiler.as_deref().unwrap_or("unknown"));
    println!("cargo::rustc-env=BENCH_PROFILE={profile}, opt-level {level}");

    let history = output("git", &["rev-parse", "--git-path", "logs/HEAD"]);
    for path in
        ["src", "../engine/src", "../game/client/src", "../shaders"].into_iter().chain(history.as_deref())
    {
        if std::fs::exists(path).unwrap_or(false) {
            println!("cargo::rerun-if-changed={path}");
        }
    }
}

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output =
        Command::new(program).args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
