def First : Missing;
include "nowhere.td"
def NotReached : AlsoMissing;
