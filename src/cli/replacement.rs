//! A file that takes another's place all at once, or not at all.
//!
//! Until then it has no name, so nothing is left of it however the process ends.

use std::fs::{File, Permissions};
use std::io::{self, Seek};
use std::path::PathBuf;

use super::stop::{self, OutputFile, Stop};
use crate::disk;

pub struct Replacement {
    pub file: File,
    target: PathBuf,
    permissions: Option<Permissions>,
}

impl Replacement {
    /// `target` is an absolute path to a file, and not a link.
    pub fn begin(target: PathBuf, permissions: Option<Permissions>) -> io::Result<Self> {
        let file = tempfile::tempfile_in(disk::directory_of(&target))?;
        *stop::output_file() = OutputFile::Unfinished(None);
        Ok(Self { file, target, permissions })
    }

    /// Puts the file in place, unless Ctrl-C came first. Says whether it did.
    pub fn commit(mut self) -> io::Result<bool> {
        let (mut copy, mut name) = {
            let (mut output_file, named) = (stop::output_file(), disk::new_file_beside(&self.target)?);
            *output_file = OutputFile::Unfinished(Some(named.path().to_owned()));
            named.into_parts()
        };
        self.permissions.map_or(Ok(()), |permissions| copy.set_permissions(permissions))?;
        self.file.rewind()?;
        io::copy(&mut self.file, &mut copy)?;
        disk::sync(&copy)?;
        let mut output_file = stop::output_file();
        if stop::requested() == Some(Stop::Interrupt) {
            return Ok(false);
        }
        // Not `persist`, which on Windows can't replace a file that anyone has open.
        std::fs::rename(&name, &self.target)?;
        name.disable_cleanup(true);
        *output_file = OutputFile::Finished;
        Ok(true)
    }
}
