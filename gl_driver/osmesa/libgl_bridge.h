// A program that links libGL before libOSMesa calls libglvnd's gl* functions, which do nothing
// unless libglvnd has made a context current. So it is given one of our EGL door's. That points its
// functions at ours, which act on the thread's current context whichever door made it.
#pragma once

namespace rc::gl {

// Comes before make_current(). Does nothing in a process without libGL or libOpenGL.
void connect_libgl();

// Lets the thread use GLX again.
void disconnect_libgl();

}  // namespace rc::gl
