import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, join } from "node:path";

/** Serves the files of a folder on loopback, as a plain host would. @param {string} folder @param {(address: string) => Promise<void>} use */
export async function serve(folder, use) {
  const server = createServer(async ({ url = "" }, response) => {
    const content = await readFile(join(folder, basename(url))).catch(() => undefined);
    const type = url.endsWith(".js") ? "text/javascript" : "text/html";
    response.writeHead(content ? 200 : 404, { "Content-Type": type }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await use(`http://127.0.0.1:${Object(server.address()).port}/`);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
