// The anywidget module that brings the scripts to JupyterLab and plain Voila.
// Each notebook loads a copy. The first one installs the page, and later ones use its `connectChannel`.
import { connectChannel } from "../connection.js";
import { installPage } from "../page.js";
import { installWatchdog } from "../watchdog.js";

export default {
  /** @param {{ model: { widget_manager: WidgetManager, get(name: string): string } }} context */
  initialize({ model }) {
    if (!window.rmwidgetsConnect) {
      window.rmwidgetsConnect = connectChannel;
      installPage();
      installWatchdog();
    }
    window.rmwidgetsConnect(model.widget_manager, model.get("channel_id"));
  },
};
