//! Asks PulseAudio, or PipeWire in its place, where the sound comes out.
//!
//! When headphones are pulled out the server moves the stream, and ALSA shows no change.

use std::ffi::{CStr, CString};
use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use pulseaudio::protocol::{self, Command, CommandReply};

const POLL_INTERVAL: Duration = Duration::from_millis(200);
const TIMEOUT: Duration = Duration::from_secs(2);
/// The process's own stream is looked for in this many of the first polls.
const SEARCHES: u32 = 5;

/// The default sink, and which of its jacks is in use.
type Route = (CString, Option<CString>);

/// What the server has said so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Routing {
    pub has_changed: bool,
    /// Whether this process plays through PipeWire's PulseAudio face.
    pub is_pulse_on_pipewire: bool,
}

/// From a thread of its own, keeps `report` up to date until that returns false.
/// Where there is no such server it does nothing.
pub(super) fn watch(report: impl Fn(Routing) -> bool + Send + 'static) {
    let Some(socket) = pulseaudio::socket_path_from_env() else { return };
    let _ = thread::Builder::new().name("sound routing".to_owned()).spawn(move || {
        let mut server = None;
        let mut first = None;
        let mut routing = Routing::default();
        let mut searches = 0..SEARCHES;
        while report(routing) {
            thread::sleep(POLL_INTERVAL);
            server = server.or_else(|| Server::connect(&socket));
            match server.as_mut().and_then(Server::route) {
                Some(route) => routing.has_changed |= *first.get_or_insert_with(|| route.clone()) != route,
                // A server that has gone is the watchdog's to notice.
                None => server = None,
            }
            if searches.next().is_some()
                && let Some(stream) = server.as_mut().and_then(Server::own_stream)
            {
                routing.is_pulse_on_pipewire = has(&stream, c"client.api", "pipewire-pulse");
            }
        }
    });
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
    sequence: u32,
}

impl Server {
    fn connect(path: &Path) -> Option<Self> {
        let socket = UnixStream::connect(path).ok()?;
        socket.set_read_timeout(Some(TIMEOUT)).ok()?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION, sequence: 0 };
        // The cookie must be of its full length, even for a server that does not look at it.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
        let greeted: protocol::AuthReply = server.ask(Command::Auth(protocol::AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        }))?;
        server.version = server.version.min(greeted.version);
        server.ask::<protocol::SetClientNameReply>(Command::SetClientName(protocol::Props::new()))?;
        Some(server)
    }

    fn route(&mut self) -> Option<Route> {
        let default = protocol::GetSinkInfo { index: None, name: Some(c"@DEFAULT_SINK@".to_owned()) };
        let sink: protocol::SinkInfo = self.ask(Command::GetSinkInfo(default))?;
        Some((sink.name, sink.ports.get(sink.active_port).map(|port| port.name.clone())))
    }

    /// Returns the properties of this process's stream. One that goes straight to PipeWire names no process.
    fn own_stream(&mut self) -> Option<protocol::Props> {
        let streams: protocol::SinkInputInfoList = self.ask(Command::GetSinkInputInfoList)?;
        let id = std::process::id().to_string();
        streams.into_iter().map(|stream| stream.props).find(|it| has(it, c"application.process.id", &id))
    }

    fn ask<T: CommandReply>(&mut self, command: Command) -> Option<T> {
        self.sequence += 1;
        protocol::write_command_message(self.socket.get_mut(), self.sequence, &command, self.version).ok()?;
        protocol::read_reply_message(&mut self.socket, self.version).ok().map(|(_, reply)| reply)
    }
}

fn has(properties: &protocol::Props, name: &CStr, value: &str) -> bool {
    properties.get_bytes(name).and_then(|bytes| bytes.strip_suffix(b"\0")) == Some(value.as_bytes())
}
