//! `queens gui`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueHint;
use queens::web::{Server, export, play_link};

use super::input::{BOARD_HELP, InputOptions};
use super::options::OutputOptions;
use super::output::Output;
use super::{Status, say};

const DEFAULT_PORT: u16 = 8892;

/// Near ports are tried first, so that the address is much the same from day to day.
const NEAR_PORTS: u16 = 20;

/// Watch, play, browse and compare, in a browser
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens gui                           watch an algorithm at work
  queens gui 8 --place b4,d5           play from these queens
  queens gui --host 0.0.0.0 --no-open  serve a class on your network
  queens gui --export queens.html      save it as one file, which needs nothing installed")]
pub struct Arguments {
    #[arg(value_name = "BOARD", help = format!("{BOARD_HELP}, to open in Play"))]
    #[arg(allow_negative_numbers = true, value_hint = ValueHint::FilePath)]
    board: Option<OsString>,

    /// Listen on this port; 0 takes any free one [default: 8892, or a free one if that is taken]
    #[arg(long, value_name = "P")]
    port: Option<u16>,

    /// Listen on this address or name [default: 127.0.0.1]. Repeat it to answer to more names
    #[arg(long, value_name = "H", value_hint = ValueHint::Hostname)]
    host: Vec<String>,

    /// Just print the address, and don't open a browser
    #[arg(long)]
    no_open: bool,

    /// Write the whole visualiser to FILE, as one page that needs no server; - is standard output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["port", "host", "no_open"])]
    export: Option<PathBuf>,

    #[command(flatten)]
    input: InputOptions,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Some(path) = &arguments.export else { return serve(arguments, &link(arguments)?) };
    OutputOptions { output: Some(path.clone()), ..OutputOptions::default() }.begin(arguments.board.as_slice(), None)?;
    let page = export(&link(arguments)?);
    let mut output = Output::open(Some(path))?;
    ensure!(!output.is_terminal(), "the page is too long for a terminal; name a file: queens gui --export queens.html");
    output.write_all(page.as_bytes())?;
    output.finish(Status::Answer)
}

/// Where the page opens.
fn link(arguments: &Arguments) -> Result<String> {
    Ok(match &arguments.board {
        Some(board) => play_link(&arguments.input.open_puzzles(board, &OutputOptions::default())?.only()?)?,
        None if arguments.input == InputOptions::default() => String::new(),
        None => anyhow::bail!("those options describe a board, so give one too: queens gui 8 --place b4"),
    })
}

fn serve(arguments: &Arguments, link: &str) -> Result<Status> {
    let host = arguments.host.first().map_or("127.0.0.1", |host| host.trim_matches(['[', ']']));
    let listener = listen(host, arguments.port)?;
    let bound = listener.local_addr()?;
    let own =
        if bound.ip().is_unspecified() { SocketAddr::new(Ipv4Addr::LOCALHOST.into(), bound.port()) } else { bound };
    let address = format!("http://{own}/{link}");

    // The server is of use even if nobody reads this.
    let _ = writeln!(io::stdout(), "{address}");
    if !bound.ip().is_loopback() {
        say(format_args!("note: anyone who can reach port {} of this machine can use it", bound.port()));
    }
    say("Serving the visualiser. Ctrl-C stops it.");
    if !arguments.no_open && open::that_detached(&address).is_err() {
        say("note: no browser could be started; open that address in one");
    }
    let server = arguments.host.iter().fold(Server::new(listener), |server, name| server.host(name));
    match server.run().context("can't serve")? {}
}

fn listen(host: &str, port: Option<u16>) -> Result<TcpListener> {
    let first = port.unwrap_or(DEFAULT_PORT);
    match TcpListener::bind((host, first)) {
        Err(error) if error.kind() == io::ErrorKind::AddrInUse && port.is_none() => {
            let mut others = (first + 1..first + NEAR_PORTS).chain([0]);
            let listener = others.find_map(|port| TcpListener::bind((host, port)).ok()).context("no port is free")?;
            say(format_args!("note: port {first} is taken, so this is on {}", listener.local_addr()?.port()));
            Ok(listener)
        }
        bound => bound.with_context(|| format!("can't listen on port {first} of {}", super::printable(host))),
    }
}
