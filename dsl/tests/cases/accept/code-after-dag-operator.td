def apply;
def Rule {
  dag Empty = (apply [{}]);
  dag Two = (apply [{x}], [{y}]);
  dag Named = (apply:$n [{1}]);
}
