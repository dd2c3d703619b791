// What build.js supplies.

declare module "*.lua" {
  const text: string;
  export default text;
}

declare module "lastmove:worker" {
  const source: string;
  export default source;
}

declare module "lastmove:engine" {
  export default function makeEngine(options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void): void;
    onProgress(text: string): void;
    onNote(text: string): void;
  }): Promise<{
    FS: {
      writeFile(path: string, text: string): void;
      readFile(path: string): Uint8Array;
      readdir(path: string): string[];
      stat(path: string): { mode: number };
      isDir(mode: number): boolean;
    };
    HEAPU8: Uint8Array;
    stringToNewUTF8(text: string): number;
    UTF8ToString(pointer: number): string;
    _respond(path: number, body: number, seconds: number, megabytes: number): number;
    _free(pointer: number): void;
  }>;
}
