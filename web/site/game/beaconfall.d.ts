// `web/build` makes beaconfall.js.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
