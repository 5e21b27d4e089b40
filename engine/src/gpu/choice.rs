//! Tries the adapters in turn, until one of them works.

use std::sync::Arc;

use winit::window::Window;

use super::adapter::usable_adapters;
use super::device::Gpu;
use super::link::{self, Link};
use super::{AdapterInfo, Backend, GpuSettings, adapters};
use crate::Error;

struct Candidate {
    instance: wgpu::Instance,
    link: Option<Arc<dyn Link>>,
    adapter: wgpu::Adapter,
    info: AdapterInfo,
}

/// Returns what `build` makes on the first adapter where it succeeds. It is given a surface on `window` if there is one.
///
/// The preferred adapter comes first, and those that draw in software last. The error is that of the first that failed.
pub(super) fn on_first_working<T>(
    settings: &GpuSettings,
    window: Option<&Arc<Window>>,
    mut build: impl FnMut(Gpu, Option<wgpu::Surface<'static>>) -> Result<T, Error>,
) -> Result<T, Error> {
    let backends = settings.backend.as_ref().map_or(&Backend::PREFERRED[..], std::slice::from_ref);
    let is_preferred = |it: &Candidate| settings.preferred == Some(it.info.id());
    let mut first_error = None;
    let mut attempt = |Candidate { instance, link, adapter, info }: Candidate| {
        let surface = link.map(|link| instance.create_surface(link)).transpose().ok()?;
        if surface.as_ref().is_some_and(|surface| !adapter.is_surface_supported(surface)) {
            return None;
        }
        match Gpu::on(adapter, info, settings).and_then(|gpu| build(gpu, surface)) {
            Err(error @ Error::Gpu(_)) => {
                first_error.get_or_insert(error);
                None
            }
            built => Some(built),
        }
    };

    let of_preferred_api = backends.iter().filter(|&&backend| settings.prefers(backend));
    let preferred =
        of_preferred_api.flat_map(|&backend| candidates(backend, settings, window)).filter(is_preferred);
    let mut software = Vec::new();
    let others = backends.iter().flat_map(|&backend| candidates(backend, settings, window));
    let hardware = others.filter(|it| !is_preferred(it)).filter_map(|it| {
        if !it.info.is_software {
            return Some(it);
        }
        software.push(it);
        None
    });
    let built = preferred.chain(hardware).find_map(&mut attempt);
    let built = built.or_else(|| software.into_iter().find_map(&mut attempt));
    built.unwrap_or_else(|| Err(first_error.unwrap_or_else(|| none_found(settings))))
}

fn candidates(backend: Backend, settings: &GpuSettings, window: Option<&Arc<Window>>) -> Vec<Candidate> {
    let wanted = settings.adapter.as_deref().unwrap_or("").to_lowercase();
    let link = window.map(|window| link::open(window, backend));
    let instance = backend.start(link.as_ref());
    let candidate = |adapter| Candidate {
        info: AdapterInfo::of(&adapter, backend),
        instance: instance.clone(),
        link: link.clone(),
        adapter,
    };
    let all = usable_adapters(&instance).into_iter().map(candidate);
    all.filter(|it| it.info.name.to_lowercase().contains(&wanted)).collect()
}

fn none_found(settings: &GpuSettings) -> Error {
    let others = Vec::from_iter(adapters().iter().map(AdapterInfo::id)).join("; ");
    match (settings.backend, &settings.adapter) {
        _ if others.is_empty() => Error::NoGpu("no driver offers an adapter".to_owned()),
        (None, None) => Error::NoGpu(format!("none of these can draw to the window: {others}")),
        _ => Error::NoSuchAdapter(others),
    }
}
