// Each answer has the defs made since the last one, and those whose class has gained a parent.
class Tool;
class Saw;
def Hammer : Tool;
def Hacksaw : Saw;
def First { list<Tool> Tools = !instances<Tool>(); }
def Drill : Tool;
def Second { list<Tool> Tools = !instances<Tool>("^[DH]"); }
class Saw : Tool;
def Third { list<Tool> Tools = !instances<Tool>("a"); }
