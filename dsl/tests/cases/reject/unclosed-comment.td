// A nested comment is closed only once.
/* outer /* inner */
def A;
