/** The widgets that the playground and the lessons share. Some hold the canvases, so they come first. */

import { Chart, ChartLegend } from "./chart.mjs";
import { FlowTime, Transport } from "./clocks.mjs";
import { Badge, CompareBar, CompareButton } from "./compare.mjs";
import { Menu } from "./menu.mjs";
import { Notices } from "./notices.mjs";
import {
  ClassLegend,
  Hint,
  OverlayMenu,
  Panel,
  PanelHeading,
  Panels,
  Switch,
  Tool,
  UndoButtons,
} from "./panels.mjs";
import { ChartMenu, Progress, Readout, Stopping } from "./progress.mjs";
import { register } from "./react.mjs";
import { Control, DatasetPicker, Regularizer, SweepName, Thumbnail } from "./settings.mjs";

register({ FlowTime, Transport, Badge, CompareBar, CompareButton, Menu, Notices });
register({
  ClassLegend,
  Hint,
  OverlayMenu,
  Panel,
  PanelHeading,
  Panels,
  Switch,
  Tool,
  UndoButtons,
});
register({ Chart, ChartLegend, ChartMenu, Progress, Readout, Stopping });
register({ Control, DatasetPicker, Regularizer, SweepName, Thumbnail });
