// The types that many modules' JSDoc names. Only the type checker reads this file.

type Display = import("./config.mjs").Display;
type Setting = import("./config.mjs").Setting;
type Settings = import("./config.mjs").Settings;
type Lattice = import("./draw/lattice.mjs").Lattice;
type Look = import("./draw/panel.mjs").Look;
type Painter = import("./draw/panel.mjs").Painter;
type Panel = import("./draw/panel.mjs").Panel;
type Pen = import("./draw/pen.mjs").Pen;
type Scene = import("./draw/scene.mjs").Scene;
type Box = import("./draw/view.mjs").Box;
type View = import("./draw/view.mjs").View;
type Figure = import("./lab/paint.mjs").Figure;
type Trial = import("./lab/trial.mjs").Trial;
type Classifier = import("./model/classifier.mjs").Classifier;
type Layout = import("./model/classifier.mjs").Layout;
type Field = import("./model/integrators.mjs").Field;
type Network = import("./model/network.mjs").Network;
type Shape = import("./model/network.mjs").Shape;
type Camera = import("./run/camera.mjs").Camera;
type Frame = import("./run/history.mjs").Frame;
type Axis = import("./run/own.mjs").Axis;
type Data = import("./run/run.mjs").Data;
type Run = import("./run/run.mjs").Run;
type Session = import("./run/session.mjs").Session;
type Row = import("./stage/row.mjs").Row;
type Stage = import("./stage/stage.mjs").Stage;
