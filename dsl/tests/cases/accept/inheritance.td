// Later parents override earlier ones, and a class may be declared ahead.
class Owner;
class Base { int Cost = 1; string Name = NAME; Owner Holder; }
class Cheap : Base { let Cost = 0; }
class Dear : Base { let Cost = 9; int Extra = Cost; }
class Owner { Base Favourite; }
def Both : Cheap, Dear;
def Redeclared : Dear { bits<4> Cost = 3; }
