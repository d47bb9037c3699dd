"""Holds a page's showdown still, and winds it on by hand."""

_WIND = """milliseconds => {
  for (const motion of document.querySelector(".showdown").getAnimations({ subtree: true })) {
    if (milliseconds < motion.effect.getComputedTiming().endTime) motion.currentTime = milliseconds;
    else motion.finish();
  }
}"""


def stop_motion(page):
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    return page


def wind_to(page, milliseconds):
    page.evaluate(_WIND, milliseconds)
