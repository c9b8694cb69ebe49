//! `queens devices`.

use std::io::Write;

use anyhow::Result;
use queens::{Board, Count, Device, Kernel};

use super::output::Output;
use super::{Status, printable, say};

/// List the GPUs that count --kernel gpu can use
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens devices         each with the number that --device takes
  queens devices --json  a line of JSON for each")]
pub struct Arguments {
    /// Print a line of JSON for each
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Record<'a> {
    number: usize,
    name: &'a str,
    interface: &'static str,
    software: bool,
    default: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (devices, mut output) = (Device::all(), Output::open(None)?);
    for &Device { number, ref name, interface, is_software, is_default, .. } in &devices {
        if arguments.json {
            output.write_json(&Record { number, name, interface, software: is_software, default: is_default })?;
        } else {
            let kind = if is_software { ", in software" } else { "" };
            let usage = if is_default { "by default" } else { "only if named" };
            writeln!(output, "{number}: {} ({interface}{kind}), used {usage}", printable(name))?;
        }
    }
    if devices.is_empty()
        && let Err(why) = Count::new(&Board::new(0)).kernel(Kernel::Gpu).run()
    {
        say(why);
    }
    output.finish(Status::Answer)
}
