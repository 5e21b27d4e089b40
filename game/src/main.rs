fn main() -> std::process::ExitCode {
    hecatia::main()
}
