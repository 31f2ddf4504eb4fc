// Plays three turns, and has the test end the browser's network process before the second and the third.
// That process holds sessionStorage too, so what is needed after a reload goes in the query.
(async () => {
  const until = async (holds) => {
    while (!holds()) await new Promise((resolve) => setTimeout(resolve, 25));
  };
  const playablePit = () => document.querySelector("main[data-phase=ready] [data-pit][aria-disabled=false]");
  const report = (fields) => fetch("/test/report", { method: "POST", body: JSON.stringify(fields) }).catch(() => {});
  const { id, picked, counts } = Object.fromEntries(new URLSearchParams(location.search));
  setInterval(() => report({ page: `${innerWidth}x${innerHeight} ${errors} ${document.body.innerText}` }), 2000);
  await until(() => document.querySelector("main"));

  if (!id) {
    await api("PATCH settings", { speed: "instant", sound: false });
    const game = await api("POST games", { rules: "oware", north: { player: "easy" } });
    location.href = `?id=${game.id}#/game/${game.id}`;
  } else if (!picked) {
    let picked = "";
    for (let turn = 0; turn < 3; turn++) {
      await until(playablePit);
      // The request fails when its process ends.
      if (turn > 0) await fetch("/test/end-network-process", { method: "POST" }).catch(() => {});
      const [before, pit] = [probe.counts(), playablePit()];
      picked += pit.dataset.pit;
      pit.click();
      await until(() => playablePit() && probe.counts() !== before);
    }
    location.search = new URLSearchParams({ id, picked, counts: probe.counts() });
  } else {
    await report({ picked, counts, saved: (await api(`GET games/${id}`)).moves });
  }
})();
