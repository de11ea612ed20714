defvar name = “desk”;
