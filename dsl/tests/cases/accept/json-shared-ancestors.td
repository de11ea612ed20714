// A def is listed under a class once for each way in which it inherits from it.
class Part { field bits<2> Code = {1, ?}; }
class Lamp : Part;
class Fan : Part;
def A : Lamp, Fan;
def B : Lamp, Fan;
def C : Lamp;
def D;
def E : Fan;
