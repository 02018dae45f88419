// Reading a part of the site, once it is unzipped: a line of JSON that lists its files, then the files.

/**
 * @param {Uint8Array<ArrayBuffer>} part
 * @returns {Generator<[string, Uint8Array<ArrayBuffer>]>} Each file's path and content.
 */
export function* filesOf(part) {
  let at = part.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(part.subarray(0, at)))) {
    yield [path, part.subarray(at, at + size)];
    at += size;
  }
}

/** @param {any} system Python's file system. @param {Uint8Array<ArrayBuffer>} part */
export function install(system, part) {
  for (const [path, content] of filesOf(part)) {
    system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    system.writeFile(path, content, { canOwn: true });
  }
}
