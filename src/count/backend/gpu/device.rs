//! One adapter, opened: its shaders, its memory, and the running of [`Work`] on it.
//!
//! A device's queue runs in order, so all the threads that feed it share one set of buffers. Each has only its own
//! copy of the report.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use wgpu::{BindGroup, Buffer, BufferBindingType, BufferUsages, ComputePipeline};

use super::dispatch::{
    CELL, Dispatch, MAX_PARTS, MAX_STEPS, MAX_TASKS, QUARTER, QUARTERS, SLOT_WORDS, SUM_WORDS, Sheet, Step, Work,
};
use crate::control::Control;
use crate::count::backend::interface::Fault;
use crate::count::colour_split::empty::{MAX_LINES, Numbering};

/// Each of the two levels gets this at most, and the tables half as much: 1.25 GiB in all.
const MOST_LEVEL_BYTES: u64 = 512 << 20;

/// The tables of one task of n = 32 need half of this.
const LEAST_LEVEL_BYTES: u64 = 64 << 20;

const REPORT_BYTES: usize = 4 * (SLOT_WORDS * (2 * MAX_STEPS * MAX_PARTS as usize + 1) + MAX_TASKS * CELL * SUM_WORDS);

/// Between the steps in their buffer. No device asks for more.
const STEP_STRIDE: usize = 256;

/// A device that takes this long over a batch has hung, and has no watchdog to say so.
const PATIENCE: Duration = Duration::from_secs(600);

/// How often a waiting thread looks at the device, and at its control.
const GLANCE: Duration = Duration::from_micros(200);

pub(super) struct Device {
    pub name: String,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// By [`Shader`](super::dispatch::Shader).
    pipelines: [ComputePipeline; 4],
    pub memory: Memory,
    /// The first reads level 0 and writes level 1, and the second goes back.
    bindings: [BindGroup; 2],
    /// Held while one piece of work is queued.
    turn: Mutex<()>,
    last_report: Mutex<Instant>,
    /// The first thing that went wrong. The device is not used again.
    failure: Arc<OnceLock<String>>,
}

pub(super) struct Memory {
    pub sets: Buffer,
    squares: Buffer,
    sheets: Buffer,
    levels: [Buffer; 2],
    pub tables: Buffer,
    report: Buffer,
    steps: Buffer,
}

impl Memory {
    /// `None` if the device has too little.
    fn new(device: &wgpu::Device, level_bytes: u64) -> Option<Self> {
        let buffer = |size: usize, usage| {
            let usage = usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size as u64,
                usage,
                mapped_at_creation: false,
            })
        };
        let storage = |size| buffer(size, BufferUsages::STORAGE);
        let shortage = device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let memory = Self {
            sets: storage(8 << MAX_LINES),
            squares: storage(8 * QUARTERS * QUARTER),
            sheets: storage((2 * MAX_LINES + 1) * MAX_TASKS * size_of::<Sheet>()),
            levels: [(); 2].map(|()| storage(level_bytes as usize)),
            tables: storage(level_bytes as usize / 2),
            report: storage(REPORT_BYTES),
            steps: buffer(MAX_STEPS * STEP_STRIDE, BufferUsages::UNIFORM),
        };
        pollster::block_on(shortage.pop()).is_none().then_some(memory)
    }

    fn bind(&self, device: &wgpu::Device, layout: &wgpu::BindGroupLayout, parents: usize) -> BindGroup {
        let Self { sets, squares, sheets, levels, tables, report, steps } = self;
        let storage = [sets, squares, sheets, &levels[parents], &levels[1 - parents], tables, report];
        let step = wgpu::BufferBinding { buffer: steps, offset: 0, size: NonZero::new(size_of::<Step>() as u64) };
        let resources = storage.map(Buffer::as_entire_binding).into_iter().chain([wgpu::BindingResource::Buffer(step)]);
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

fn layout_of(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entry = |binding| {
        let ty = match binding {
            0..7 => BufferBindingType::Storage { read_only: binding < 4 },
            _ => BufferBindingType::Uniform,
        };
        let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: binding == 7, min_binding_size: None };
        wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }
    };
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &Vec::from_iter((0..8).map(entry)),
    })
}

fn pipelines_of(device: &wgpu::Device, layout: &wgpu::BindGroupLayout) -> [ComputePipeline; 4] {
    let descriptor =
        wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: &[Some(layout)], immediate_size: 0 };
    let layout = device.create_pipeline_layout(&descriptor);
    let shaders = [
        include_str!("extend.wgsl"),
        concat!("const WORDS = 1u;", include_str!("tails.wgsl")),
        concat!("const WORDS = 4u;", include_str!("tails.wgsl")),
        include_str!("join.wgsl"),
    ];
    shaders.map(|source| {
        let source = wgpu::ShaderSource::Wgsl([include_str!("common.wgsl"), source].concat().into());
        // wgpu's checks would slow the inner loops, and turn a wild write into a quiet wrong count.
        let checks = wgpu::ShaderRuntimeChecks::unchecked();
        #[allow(unsafe_code)]
        // SAFETY: every loop clears a bit, or counts up to a bound far below 2^32. A level is read and written only
        // within its room, which the shaders check; every other index is within the sizes that the host gave.
        let module = unsafe {
            device.create_shader_module_trusted(wgpu::ShaderModuleDescriptor { label: None, source }, checks)
        };
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&layout),
            module: &module,
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &[],
                zero_initialize_workgroup_memory: false,
            },
            cache: None,
        })
    })
}

impl Device {
    pub fn open(adapter: &wgpu::Adapter) -> Result<Self, Fault> {
        let (name, limits) = (adapter.get_info().name, adapter.limits());
        let failed = |reason: &dyn std::fmt::Display| Fault::Device(format!("{name} can't be used: {reason}"));
        let most_bytes = MOST_LEVEL_BYTES.min(limits.max_storage_buffer_binding_size).min(limits.max_buffer_size);
        let wanted = wgpu::DeviceDescriptor {
            required_limits: limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).map_err(|error| failed(&error))?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, message| drop(on_loss.set(format!("the device was lost. {message}"))));

        let sizes = std::iter::successors(Some(most_bytes), |bytes| Some(bytes / 2));
        let memory =
            sizes.take_while(|&bytes| bytes >= LEAST_LEVEL_BYTES).find_map(|bytes| Memory::new(&device, bytes));
        let memory = memory.ok_or_else(|| failed(&"it has too little free memory"))?;
        let numbering = Numbering::new(MAX_LINES);
        let sets = numbering.numbers().iter().chain((0..=MAX_LINES).flat_map(|size| numbering.sets(MAX_LINES, size)));
        queue.write_buffer(
            &memory.sets,
            0,
            bytemuck::cast_slice(&Vec::from_iter(sets.map(|&set| u32::from(set) | set.count_ones() << 31))),
        );

        let layout = layout_of(&device);
        let (pipelines, bindings) =
            (pipelines_of(&device, &layout), [0, 1].map(|level| memory.bind(&device, &layout, level)));
        match failure.get() {
            Some(reason) => Err(failed(reason)),
            None => Ok(Self {
                name,
                device,
                queue,
                pipelines,
                memory,
                bindings,
                turn: Mutex::new(()),
                last_report: Mutex::new(Instant::now()),
                failure,
            }),
        }
    }

    /// The entries that a level can hold.
    pub fn room(&self) -> u32 {
        (self.memory.levels[0].size() / 8) as u32
    }

    pub fn table_words(&self) -> usize {
        self.memory.tables.size() as usize / 4
    }

    pub fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }

    /// Gives the device up, and says why.
    pub fn fail(&self, reason: impl ToString) -> Fault {
        Fault::Device(format!("{} failed: {}", self.name, self.failure.get_or_init(|| reason.to_string()).trim()))
    }

    /// Where one thread gets its reports.
    pub fn new_mailbox(&self) -> Buffer {
        let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: REPORT_BYTES as u64,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Gives the report, and the device's time for it, without its wait behind other work.
    pub fn run(&self, work: &Work, mailbox: &Buffer, control: Control<'_>) -> Result<(Vec<u32>, Duration), Fault> {
        let start = Instant::now();
        // wgpu panics on some of the ways to lose a device.
        let ran = catch_unwind(AssertUnwindSafe(|| {
            self.enqueue(work, mailbox);
            self.wait(mailbox, 4 * work.report_words as u64, control)
        }));
        match ran {
            Ok(report) if !self.has_failed() => {
                let mut last_report = self.last_report.lock().unwrap_or_else(PoisonError::into_inner);
                let began = std::mem::replace(&mut *last_report, Instant::now()).max(start);
                Ok((report?, began.elapsed()))
            }
            _ => Err(self.fail("the device was lost")),
        }
    }

    fn enqueue(&self, work: &Work, mailbox: &Buffer) {
        let (memory, report_bytes) = (&self.memory, 4 * work.report_words as u64);
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        self.queue.write_buffer(&memory.squares, 0, bytemuck::cast_slice(&work.squares));
        self.queue.write_buffer(&memory.sheets, 0, bytemuck::cast_slice(&work.sheets));
        // A submission for each run, so that none is long enough for a driver to end it.
        for (number, run) in work.runs.iter().enumerate().filter(|(_, run)| !run.is_empty()) {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            if number == 0 {
                encoder.clear_buffer(&memory.tables, 0, Some(4 * work.table_words as u64));
                encoder.clear_buffer(&memory.report, 0, Some(report_bytes));
            }
            // The root.
            encoder.clear_buffer(&memory.levels[0], 0, Some(8));
            self.encode(run, &mut encoder);
            if number + 1 == work.runs.len() {
                encoder.copy_buffer_to_buffer(&memory.report, 0, mailbox, 0, report_bytes);
            }
            self.queue.submit([encoder.finish()]);
        }
    }

    fn encode(&self, run: &[Dispatch], encoder: &mut wgpu::CommandEncoder) {
        let mut steps = vec![0; run.len() * STEP_STRIDE];
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for (number, Dispatch { shader, step, groups }) in run.iter().enumerate() {
            steps[number * STEP_STRIDE..][..size_of::<Step>()].copy_from_slice(bytemuck::bytes_of(step));
            pass.set_pipeline(&self.pipelines[*shader as usize]);
            pass.set_bind_group(0, &self.bindings[number % 2], &[(number * STEP_STRIDE) as u32]);
            pass.dispatch_workgroups(groups[0], groups[1], 1);
        }
        self.queue.write_buffer(&self.memory.steps, 0, &steps);
    }

    fn wait(&self, mailbox: &Buffer, bytes: u64, control: Control<'_>) -> Result<Vec<u32>, Fault> {
        let ((arrived, arrival), start) = (mpsc::channel(), Instant::now());
        mailbox.map_async(wgpu::MapMode::Read, ..bytes, move |result| drop(arrived.send(result)));
        loop {
            self.device.poll(wgpu::PollType::Poll).map_err(|error| self.fail(error))?;
            match arrival.recv_timeout(GLANCE) {
                Ok(Ok(())) => break,
                Err(RecvTimeoutError::Timeout) if start.elapsed() > PATIENCE => {
                    // Dropping the last handle to its queue would wait for it for ever.
                    std::mem::forget(self.queue.clone());
                    return Err(self.fail("it has stopped answering"));
                }
                Err(RecvTimeoutError::Timeout) if !self.has_failed() => control.check()?,
                _ => return Err(self.fail("the device was lost")),
            }
        }
        let report =
            bytemuck::pod_collect_to_vec(&mailbox.get_mapped_range(..bytes).map_err(|error| self.fail(error))?);
        mailbox.unmap();
        Ok(report)
    }
}
