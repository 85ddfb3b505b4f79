// What `crates/browser/src/wasm.rs` exports. `packaging/build web` puts the module itself beside this file.

export default function init(options: {
  module_or_path: Promise<Response>;
}): Promise<{ memory: WebAssembly.Memory }>;

export class Game {
  constructor(browser: object, build: string, seed: Uint8Array, wary: boolean);
  request(target: string, body?: Uint8Array): Promise<Answer>;
  connect(socket: number, table: string, tab: number, resume: boolean): Promise<void>;
  command(socket: number, json: string): void;
  disconnect(socket: number): void;
  refresh(): void;
  work(): Promise<number | undefined>;
}

export type Answer = [status: number, headers: [string, string][], body: Uint8Array<ArrayBuffer>];
