// Starts the build that the host has now, whatever the browser has cached.
//
// Each build has a folder of its own, named for its contents, so the files of two builds are never mixed. This file and
// index.html keep their names, so they must work with any later build.

/** @returns {Promise<void>} */
async function start() {
  const response = await fetch("build.txt", { cache: "no-store" });
  if (!response.ok) throw new Error(`the server answered ${response.status} for build.txt`);
  const folder = (await response.text()).trim();
  // Reload if the page itself is from an earlier build. The history remembers that, so that it reloads only once.
  if (folder !== document.documentElement.dataset.build && history.state !== folder) {
    history.replaceState(folder, "");
    return location.reload();
  }
  await import(`./${folder}/main.js`);
}

start().catch((cause) => {
  document.querySelector("progress")?.remove();
  document.querySelector("#news")?.replaceChildren(`The game could not be loaded. Reload the page. (${cause})`);
});
