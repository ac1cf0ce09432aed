/** Each look at the page's clock finds it later, so that no machine is quick enough to do long work in one slice. */
export function hurryClock(page) {
  return page.evaluate(() => {
    const now = performance.now.bind(performance);
    let ahead = 0;
    performance.now = () => now() + (ahead += 5);
  });
}
