void wolf_step(Wolf*self,World*w){
if(self->sick=1)self->coughs+=1; // assigns
if(food>0)forward(w,self,param(speed)); // tests the field's number
int food=0;
deposit(w,food,self,1); // goes to the first field
hatch(w,self,0.9); // makes none
if(chance(w,50))turn(w,self,1/2); // always, and by 0
}
void wolves_step(Wolf*self,World*w){die(w,self);} // never runs
void patch_setup(Patch self,World*w){set_layer(w,stones,2.7);}
void patch_step(Patch self,World*w){add_to_layer(w,stones,self,0.5);}
void world_step(World*w){
param(speed)+=1; // lasts for this call
set_global(w,seen,param(speed));
set_global(w,difference,random(w)-random(w));
}
float measure_square(World*w){int r=3;return r^2;}
float measure_between(World*w){float x=5;return 0<x<2;}
float measure_cut(World*w){int i=2.7;i==4;return i;}
